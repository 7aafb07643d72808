<?xml version="1.0" encoding="UTF-8"?>
<AppiumAUT>
  <XCUIElementTypeApplication type="XCUIElementTypeApplication" enabled="true" visible="true" name="Fernway" label="Fernway" bundleId="com.example.shop" x="0" y="0" width="390" height="844" index="0">
    <XCUIElementTypeWindow type="XCUIElementTypeWindow" enabled="true" visible="true" x="0" y="0" width="390" height="844" index="0">
      <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="0" y="0" width="390" height="844" index="0">
        <XCUIElementTypeTable type="XCUIElementTypeTable" enabled="true" visible="true" name="cart" accessible="false" x="0" y="94" width="390" height="667" index="0">
          <XCUIElementTypeCell type="XCUIElementTypeCell" enabled="true" visible="true" name="row" accessible="false" x="16" y="108" width="358" height="88" index="0">
            <XCUIElementTypeImage type="XCUIElementTypeImage" enabled="true" visible="true" name="picture" accessible="false" x="24" y="116" width="72" height="72" index="0"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Trail Backpack" name="Trail Backpack" label="Trail Backpack" accessible="true" x="110" y="120" width="106" height="20" index="1"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="$29.99" name="$29.99" label="$29.99" accessible="true" x="314" y="121" width="46" height="19" index="2"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Moss" name="Moss" label="Moss" accessible="true" x="110" y="143" width="34" height="17" index="3"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Qty 1" name="Qty 1" label="Qty 1" accessible="true" x="110" y="165" width="32" height="17" index="4"/>
            <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="remove" label="Remove" accessible="true" x="292" y="158" width="76" height="32" index="5"/>
          </XCUIElementTypeCell>
          <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="16" y="210" width="358" height="86" index="1">
            <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="16" y="219" width="358" height="30" index="0">
              <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Delivery" name="Delivery" label="Delivery" accessible="true" x="32" y="225" width="54" height="19" index="0"/>
              <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Free" name="delivery" label="Free" accessible="true" x="328" y="225" width="30" height="19" index="1"/>
            </XCUIElementTypeOther>
            <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="16" y="253" width="358" height="30" index="1">
              <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Total:" name="Total:" label="Total:" accessible="true" x="32" y="256" width="48" height="24" index="0"/>
              <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="$29.99" name="total" label="$29.99" accessible="true" x="298" y="256" width="60" height="24" index="1"/>
            </XCUIElementTypeOther>
          </XCUIElementTypeOther>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="checkout" label="Checkout" accessible="true" x="16" y="312" width="358" height="50" index="2"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="empty_cart" label="Empty cart" accessible="true" x="16" y="370" width="358" height="50" index="3"/>
        </XCUIElementTypeTable>
        <XCUIElementTypeNavigationBar type="XCUIElementTypeNavigationBar" enabled="true" visible="true" name="Your cart" accessible="false" x="0" y="50" width="390" height="44" index="1">
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Your cart" name="Your cart" label="Your cart" accessible="true" x="160" y="61" width="70" height="21" index="0"/>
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
