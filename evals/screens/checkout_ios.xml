<?xml version="1.0" encoding="UTF-8"?>
<AppiumAUT>
  <XCUIElementTypeApplication type="XCUIElementTypeApplication" enabled="true" visible="true" name="Fernway" label="Fernway" bundleId="com.example.shop" x="0" y="0" width="390" height="844" index="0">
    <XCUIElementTypeWindow type="XCUIElementTypeWindow" enabled="true" visible="true" x="0" y="0" width="390" height="844" index="0">
      <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="0" y="0" width="390" height="844" index="0">
        <XCUIElementTypeScrollView type="XCUIElementTypeScrollView" enabled="true" visible="true" name="checkout" accessible="false" x="0" y="94" width="390" height="667" index="0">
          <XCUIElementTypeTextField type="XCUIElementTypeTextField" enabled="true" visible="true" value="Address" name="address" accessible="true" placeholderValue="Address" x="16" y="110" width="358" height="50" index="0"/>
          <XCUIElementTypeTextField type="XCUIElementTypeTextField" enabled="true" visible="true" value="Note" name="note" accessible="true" placeholderValue="Note" x="16" y="172" width="358" height="50" index="1"/>
          <XCUIElementTypeSegmentedControl type="XCUIElementTypeSegmentedControl" enabled="true" visible="true" accessible="false" x="16" y="238" width="358" height="38" index="2">
            <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" value="1" name="Standard" label="Standard" accessible="true" traits="Selected, Button" x="16" y="238" width="179" height="38" index="0"/>
            <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Express" label="Express" accessible="true" x="195" y="238" width="179" height="38" index="1"/>
          </XCUIElementTypeSegmentedControl>
          <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="16" y="290" width="358" height="50" index="3">
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Gift wrap" name="Gift wrap" label="Gift wrap" accessible="true" x="32" y="305" width="64" height="20" index="0"/>
            <XCUIElementTypeSwitch type="XCUIElementTypeSwitch" enabled="true" visible="true" value="0" name="gift_wrap" label="Gift wrap" accessible="true" x="307" y="300" width="51" height="31" index="1"/>
          </XCUIElementTypeOther>
          <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="16" y="352" width="358" height="114" index="4">
            <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="16" y="361" width="358" height="30" index="0">
              <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Items" name="Items" label="Items" accessible="true" x="32" y="367" width="37" height="19" index="0"/>
              <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="$95.00" name="items" label="$95.00" accessible="true" x="312" y="367" width="46" height="19" index="1"/>
            </XCUIElementTypeOther>
            <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="16" y="389" width="358" height="30" index="1">
              <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Postage" name="Postage" label="Postage" accessible="true" x="32" y="395" width="56" height="19" index="0"/>
              <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Free" name="postage" label="Free" accessible="true" x="328" y="395" width="30" height="19" index="1"/>
            </XCUIElementTypeOther>
            <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="16" y="423" width="358" height="30" index="2">
              <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Total:" name="Total:" label="Total:" accessible="true" x="32" y="426" width="48" height="24" index="0"/>
              <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="$95.00" name="total" label="$95.00" accessible="true" x="298" y="426" width="60" height="24" index="1"/>
            </XCUIElementTypeOther>
          </XCUIElementTypeOther>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="place_order" label="Place order" accessible="true" x="16" y="482" width="358" height="50" index="5"/>
        </XCUIElementTypeScrollView>
        <XCUIElementTypeNavigationBar type="XCUIElementTypeNavigationBar" enabled="true" visible="true" name="Delivery" accessible="false" x="0" y="50" width="390" height="44" index="1">
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Your cart" label="Your cart" accessible="true" x="0" y="50" width="103" height="44" index="0"/>
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Delivery" name="Delivery" label="Delivery" accessible="true" x="164" y="61" width="62" height="21" index="1"/>
        </XCUIElementTypeNavigationBar>
        <XCUIElementTypeTabBar type="XCUIElementTypeTabBar" enabled="true" visible="true" accessible="false" x="0" y="761" width="390" height="83" index="2">
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Shop" label="Shop" accessible="true" x="0" y="761" width="98" height="49" index="0"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Stores" label="Stores" accessible="true" x="98" y="761" width="98" height="49" index="1"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" value="1 items" name="Cart" label="Cart" accessible="true" traits="Selected, Button" x="195" y="761" width="98" height="49" index="2"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Account" label="Account" accessible="true" x="292" y="761" width="98" height="49" index="3"/>
        </XCUIElementTypeTabBar>
      </XCUIElementTypeOther>
    </XCUIElementTypeWindow>
  </XCUIElementTypeApplication>
</AppiumAUT>
