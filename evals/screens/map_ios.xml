<?xml version="1.0" encoding="UTF-8"?>
<AppiumAUT>
  <XCUIElementTypeApplication type="XCUIElementTypeApplication" enabled="true" visible="true" name="Fernway" label="Fernway" bundleId="com.example.shop" x="0" y="0" width="390" height="844" index="0">
    <XCUIElementTypeWindow type="XCUIElementTypeWindow" enabled="true" visible="true" x="0" y="0" width="390" height="844" index="0">
      <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="0" y="0" width="390" height="844" index="0">
        <XCUIElementTypeScrollView type="XCUIElementTypeScrollView" enabled="true" visible="true" name="stores" accessible="false" x="0" y="94" width="390" height="667" index="0">
          <XCUIElementTypeMap type="XCUIElementTypeMap" enabled="true" visible="true" name="map" accessible="false" x="0" y="94" width="390" height="473" index="0"/>
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Near you" name="Near you" label="Near you" accessible="true" x="16" y="588" width="86" height="26" index="1"/>
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Tap a pin" name="Tap a pin" label="Tap a pin" accessible="true" x="16" y="620" width="62" height="19" index="2"/>
        </XCUIElementTypeScrollView>
        <XCUIElementTypeNavigationBar type="XCUIElementTypeNavigationBar" enabled="true" visible="true" name="Find a store" accessible="false" x="0" y="50" width="390" height="44" index="1">
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Find a store" name="Find a store" label="Find a store" accessible="true" x="150" y="61" width="90" height="21" index="0"/>
        </XCUIElementTypeNavigationBar>
        <XCUIElementTypeTabBar type="XCUIElementTypeTabBar" enabled="true" visible="true" accessible="false" x="0" y="761" width="390" height="83" index="2">
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Shop" label="Shop" accessible="true" x="0" y="761" width="98" height="49" index="0"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" value="1" name="Stores" label="Stores" accessible="true" traits="Selected, Button" x="98" y="761" width="98" height="49" index="1"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Cart" label="Cart" accessible="true" x="195" y="761" width="98" height="49" index="2"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Account" label="Account" accessible="true" x="292" y="761" width="98" height="49" index="3"/>
        </XCUIElementTypeTabBar>
      </XCUIElementTypeOther>
    </XCUIElementTypeWindow>
  </XCUIElementTypeApplication>
</AppiumAUT>
