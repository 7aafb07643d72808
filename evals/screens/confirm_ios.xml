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
          <XCUIElementTypeCell type="XCUIElementTypeCell" enabled="true" visible="true" name="row" accessible="false" x="16" y="204" width="358" height="88" index="1">
            <XCUIElementTypeImage type="XCUIElementTypeImage" enabled="true" visible="true" name="picture" accessible="false" x="24" y="212" width="72" height="72" index="0"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Dome Tent" name="Dome Tent" label="Dome Tent" accessible="true" x="110" y="216" width="80" height="20" index="1"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="$149.00" name="$149.00" label="$149.00" accessible="true" x="306" y="217" width="54" height="19" index="2"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Ember" name="Ember" label="Ember" accessible="true" x="110" y="239" width="42" height="17" index="3"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Qty 1" name="Qty 1" label="Qty 1" accessible="true" x="110" y="261" width="32" height="17" index="4"/>
            <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="remove" label="Remove" accessible="true" x="292" y="254" width="76" height="32" index="5"/>
          </XCUIElementTypeCell>
          <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="16" y="306" width="358" height="86" index="2">
            <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="16" y="315" width="358" height="30" index="0">
              <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Delivery" name="Delivery" label="Delivery" accessible="true" x="32" y="321" width="54" height="19" index="0"/>
              <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Free" name="delivery" label="Free" accessible="true" x="328" y="321" width="30" height="19" index="1"/>
            </XCUIElementTypeOther>
            <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="16" y="349" width="358" height="30" index="1">
              <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Total:" name="Total:" label="Total:" accessible="true" x="32" y="352" width="48" height="24" index="0"/>
              <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="$178.99" name="total" label="$178.99" accessible="true" x="287" y="352" width="71" height="24" index="1"/>
            </XCUIElementTypeOther>
          </XCUIElementTypeOther>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="checkout" label="Checkout" accessible="true" x="16" y="408" width="358" height="50" index="3"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="empty_cart" label="Empty cart" accessible="true" x="16" y="466" width="358" height="50" index="4"/>
        </XCUIElementTypeTable>
        <XCUIElementTypeNavigationBar type="XCUIElementTypeNavigationBar" enabled="true" visible="true" name="Your cart" accessible="false" x="0" y="50" width="390" height="44" index="1">
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Your cart" name="Your cart" label="Your cart" accessible="true" x="160" y="61" width="70" height="21" index="0"/>
        </XCUIElementTypeNavigationBar>
        <XCUIElementTypeTabBar type="XCUIElementTypeTabBar" enabled="true" visible="true" accessible="false" x="0" y="761" width="390" height="83" index="2">
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Shop" label="Shop" accessible="true" x="0" y="761" width="98" height="49" index="0"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Stores" label="Stores" accessible="true" x="98" y="761" width="98" height="49" index="1"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" value="2 items" name="Cart" label="Cart" accessible="true" traits="Selected, Button" x="195" y="761" width="98" height="49" index="2"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Account" label="Account" accessible="true" x="292" y="761" width="98" height="49" index="3"/>
        </XCUIElementTypeTabBar>
        <XCUIElementTypeAlert type="XCUIElementTypeAlert" enabled="true" visible="true" name="Empty your cart?" label="Empty your cart?" accessible="false" x="55" y="356" width="280" height="132" index="3">
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Empty your cart?" name="Empty your cart?" label="Empty your cart?" accessible="true" x="130" y="375" width="129" height="21" index="0"/>
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Everything in it will be removed." name="Everything in it will be removed." label="Everything in it will be removed." accessible="true" x="101" y="404" width="188" height="16" index="1"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="cancel" label="Cancel" accessible="true" x="55" y="442" width="140" height="46" index="2"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="empty" label="Empty" accessible="true" x="195" y="442" width="140" height="46" index="3"/>
        </XCUIElementTypeAlert>
      </XCUIElementTypeOther>
    </XCUIElementTypeWindow>
  </XCUIElementTypeApplication>
</AppiumAUT>
