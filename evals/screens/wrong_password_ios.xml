<?xml version="1.0" encoding="UTF-8"?>
<AppiumAUT>
  <XCUIElementTypeApplication type="XCUIElementTypeApplication" enabled="true" visible="true" name="Fernway" label="Fernway" bundleId="com.example.shop" x="0" y="0" width="390" height="844" index="0">
    <XCUIElementTypeWindow type="XCUIElementTypeWindow" enabled="true" visible="true" x="0" y="0" width="390" height="844" index="0">
      <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="0" y="0" width="390" height="844" index="0">
        <XCUIElementTypeScrollView type="XCUIElementTypeScrollView" enabled="true" visible="true" name="account" accessible="false" x="0" y="94" width="390" height="667" index="0">
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Sign in to Fernway" name="Sign in to Fernway" label="Sign in to Fernway" accessible="true" x="18" y="112" width="185" height="27" index="0"/>
          <XCUIElementTypeTextField type="XCUIElementTypeTextField" enabled="true" visible="true" value="hiker@example.com" name="email" accessible="true" placeholderValue="Email" x="16" y="154" width="358" height="50" index="1"/>
          <XCUIElementTypeSecureTextField type="XCUIElementTypeSecureTextField" enabled="true" visible="true" value="•••" name="password" accessible="true" placeholderValue="Password" x="16" y="216" width="358" height="50" index="2"/>
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Wrong password" name="Wrong password" label="Wrong password" accessible="true" x="20" y="279" width="116" height="19" index="3"/>
          <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="16" y="310" width="358" height="50" index="4">
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Remember me" name="Remember me" label="Remember me" accessible="true" x="32" y="325" width="105" height="20" index="0"/>
            <XCUIElementTypeSwitch type="XCUIElementTypeSwitch" enabled="true" visible="true" value="0" name="remember_me" label="Remember me" accessible="true" x="307" y="320" width="51" height="31" index="1"/>
          </XCUIElementTypeOther>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="log_in" label="Log in" accessible="true" x="16" y="372" width="358" height="50" index="5"/>
        </XCUIElementTypeScrollView>
        <XCUIElementTypeNavigationBar type="XCUIElementTypeNavigationBar" enabled="true" visible="true" name="Your account" accessible="false" x="0" y="50" width="390" height="44" index="1">
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Your account" name="Your account" label="Your account" accessible="true" x="143" y="61" width="103" height="21" index="0"/>
        </XCUIElementTypeNavigationBar>
        <XCUIElementTypeTabBar type="XCUIElementTypeTabBar" enabled="true" visible="true" accessible="false" x="0" y="761" width="390" height="83" index="2">
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Shop" label="Shop" accessible="true" x="0" y="761" width="98" height="49" index="0"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Stores" label="Stores" accessible="true" x="98" y="761" width="98" height="49" index="1"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Cart" label="Cart" accessible="true" x="195" y="761" width="98" height="49" index="2"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" value="1" name="Account" label="Account" accessible="true" traits="Selected, Button" x="292" y="761" width="98" height="49" index="3"/>
        </XCUIElementTypeTabBar>
      </XCUIElementTypeOther>
    </XCUIElementTypeWindow>
  </XCUIElementTypeApplication>
</AppiumAUT>
