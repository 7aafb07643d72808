<?xml version="1.0" encoding="UTF-8"?>
<AppiumAUT>
  <XCUIElementTypeApplication type="XCUIElementTypeApplication" enabled="true" visible="true" name="Fernway" label="Fernway" bundleId="com.example.shop" x="0" y="0" width="390" height="844" index="0">
    <XCUIElementTypeWindow type="XCUIElementTypeWindow" enabled="true" visible="true" x="0" y="0" width="390" height="844" index="0">
      <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="0" y="0" width="390" height="844" index="0">
        <XCUIElementTypeScrollView type="XCUIElementTypeScrollView" enabled="true" visible="true" name="confirmation" accessible="false" x="0" y="94" width="390" height="667" index="0">
          <XCUIElementTypeImage type="XCUIElementTypeImage" enabled="true" visible="true" accessible="false" x="147" y="150" width="96" height="96" index="0"/>
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Thank you" name="Thank you" label="Thank you" accessible="true" x="137" y="267" width="116" height="30" index="1"/>
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Order FW-64971" name="Order FW-64971" label="Order FW-64971" accessible="true" x="134" y="308" width="121" height="20" index="2"/>
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Placed at 9:41 AM" name="Placed at 9:41 AM" label="Placed at 9:41 AM" accessible="true" x="130" y="336" width="130" height="20" index="3"/>
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Paid $9.99" name="Paid $9.99" label="Paid $9.99" accessible="true" x="157" y="364" width="76" height="20" index="4"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="keep_shopping" label="Keep shopping" accessible="true" x="16" y="418" width="358" height="50" index="5"/>
        </XCUIElementTypeScrollView>
        <XCUIElementTypeNavigationBar type="XCUIElementTypeNavigationBar" enabled="true" visible="true" name="Order placed" accessible="false" x="0" y="50" width="390" height="44" index="1">
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Order placed" name="Order placed" label="Order placed" accessible="true" x="144" y="61" width="102" height="21" index="0"/>
        </XCUIElementTypeNavigationBar>
        <XCUIElementTypeTabBar type="XCUIElementTypeTabBar" enabled="true" visible="true" accessible="false" x="0" y="761" width="390" height="83" index="2">
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Shop" label="Shop" accessible="true" x="0" y="761" width="98" height="49" index="0"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Stores" label="Stores" accessible="true" x="98" y="761" width="98" height="49" index="1"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" value="1" name="Cart" label="Cart" accessible="true" traits="Selected, Button" x="195" y="761" width="98" height="49" index="2"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Account" label="Account" accessible="true" x="292" y="761" width="98" height="49" index="3"/>
        </XCUIElementTypeTabBar>
      </XCUIElementTypeOther>
    </XCUIElementTypeWindow>
  </XCUIElementTypeApplication>
</AppiumAUT>
