# Starts an iOS simulator and an Android emulator on one of GitHub's runners, and runs the suite on both.
# It has not been run there. Copy it to .github/workflows/, set TWINRUN, and put your own build in the build step.
# Name each build in twinrun.toml, and no `udid` or `server`:
#   [sides.ios.capabilities]       "appium:app" = "build/Shop.app"
#                                  "appium:deviceName" = "iPhone 16"
#                                  "appium:platformVersion" = "18.5"
#   [sides.android.capabilities]   "appium:app" = "build/shop.apk"
#   [timing]                       session = 900
name: twinrun on phones

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  TWINRUN: https://github.com/OWNER/twinrun # the repository's address; end it with @COMMIT to stay on one version

jobs:
  run:
    # Only macOS has the simulator, and GitHub's Apple silicon runners cannot run the emulator.
    runs-on: macos-15-intel
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        id: python
        with:
          python-version: "3.12" # OCR's runtime has no build for the newest Python on Intel Macs
      - uses: actions/setup-node@v7
        with:
          node-version: 24

      - name: Install twinrun and Appium
        run: |
          pipx install --python "${{ steps.python.outputs.python-path }}" "git+$TWINRUN"
          npm install --global appium
          appium driver install xcuitest
          appium driver install uiautomator2

      - name: Build the apps
        run: ./build-apps.sh # for an x86_64 simulator and emulator

      - name: Boot the simulator
        run: |
          udid=$(xcrun simctl list devices --json |
            jq -er '.devices["com.apple.CoreSimulator.SimRuntime.iOS-18-5"][] | select(.name == "iPhone 16").udid')
          xcrun simctl bootstatus "$udid" -b

      - name: Start the emulator, and run the cases
        uses: reactivecircus/android-emulator-runner@v2
        with:
          api-level: 34
          arch: x86_64
          profile: pixel_6
          emulator-boot-timeout: 1200
          script: twinrun run
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          SHOP_PASSWORD: ${{ secrets.SHOP_PASSWORD }}

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report
          path: twinrun-report
