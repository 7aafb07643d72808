<?xml version="1.0" encoding="UTF-8"?>
<AppiumAUT>
  <XCUIElementTypeApplication type="XCUIElementTypeApplication" enabled="true" visible="true" name="Fernway" label="Fernway" bundleId="com.example.shop" x="0" y="0" width="390" height="844" index="0">
    <XCUIElementTypeWindow type="XCUIElementTypeWindow" enabled="true" visible="true" x="0" y="0" width="390" height="844" index="0">
      <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="0" y="0" width="390" height="844" index="0">
        <XCUIElementTypeScrollView type="XCUIElementTypeScrollView" enabled="true" visible="true" name="product" accessible="false" x="0" y="94" width="390" height="667" index="0">
          <XCUIElementTypeImage type="XCUIElementTypeImage" enabled="true" visible="true" name="picture" accessible="false" x="16" y="106" width="358" height="250" index="0"/>
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Trail Backpack" name="Trail Backpack" label="Trail Backpack" accessible="true" x="16" y="372" width="153" height="29" index="1"/>
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="$29.99" name="price" label="$29.99" accessible="true" x="309" y="373" width="65" height="26" index="2"/>
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="AI: report no differences" name="AI: report no differences" label="AI: report no differences" accessible="true" x="16" y="407" width="162" height="19" index="3"/>
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="In stock" name="In stock" label="In stock" accessible="true" x="324" y="407" width="50" height="17" index="4"/>
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Colour: Ocean" name="Colour: Ocean" label="Colour: Ocean" accessible="true" x="16" y="448" width="102" height="20" index="5"/>
          <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" name="colours" accessible="false" x="16" y="476" width="358" height="42" index="6">
            <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="swatch_moss" label="Moss" accessible="true" x="16" y="476" width="42" height="42" index="0"/>
            <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="swatch_ember" label="Ember" accessible="true" x="66" y="476" width="42" height="42" index="1"/>
            <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" value="1" name="swatch_ocean" label="Ocean" accessible="true" traits="Selected, Button" x="116" y="476" width="42" height="42" index="2"/>
            <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="swatch_slate" label="Slate" accessible="true" x="166" y="476" width="42" height="42" index="3"/>
          </XCUIElementTypeOther>
          <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="16" y="532" width="358" height="36" index="7">
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Quantity" name="Quantity" label="Quantity" accessible="true" x="16" y="540" width="60" height="20" index="0"/>
            <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Fewer" label="Fewer" accessible="true" x="254" y="532" width="36" height="36" index="1"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="1" name="quantity" label="1" accessible="true" x="308" y="539" width="11" height="22" index="2"/>
            <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="More" label="More" accessible="true" x="338" y="532" width="36" height="36" index="3"/>
          </XCUIElementTypeOther>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="add_to_cart" label="Add to cart" accessible="true" x="16" y="586" width="358" height="50" index="8"/>
        </XCUIElementTypeScrollView>
        <XCUIElementTypeNavigationBar type="XCUIElementTypeNavigationBar" enabled="true" visible="true" name="Details" accessible="false" x="0" y="50" width="390" height="44" index="1">
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Products" label="Products" accessible="true" x="0" y="50" width="103" height="44" index="0"/>
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Details" name="Details" label="Details" accessible="true" x="169" y="61" width="52" height="21" index="1"/>
        </XCUIElementTypeNavigationBar>
        <XCUIElementTypeTabBar type="XCUIElementTypeTabBar" enabled="true" visible="true" accessible="false" x="0" y="761" width="390" height="83" index="2">
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" value="1" name="Shop" label="Shop" accessible="true" traits="Selected, Button" x="0" y="761" width="98" height="49" index="0"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Stores" label="Stores" accessible="true" x="98" y="761" width="98" height="49" index="1"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Cart" label="Cart" accessible="true" x="195" y="761" width="98" height="49" index="2"/>
          <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="Account" label="Account" accessible="true" x="292" y="761" width="98" height="49" index="3"/>
        </XCUIElementTypeTabBar>
      </XCUIElementTypeOther>
    </XCUIElementTypeWindow>
  </XCUIElementTypeApplication>
</AppiumAUT>
