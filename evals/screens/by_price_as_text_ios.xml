<?xml version="1.0" encoding="UTF-8"?>
<AppiumAUT>
  <XCUIElementTypeApplication type="XCUIElementTypeApplication" enabled="true" visible="true" name="Fernway" label="Fernway" bundleId="com.example.shop" x="0" y="0" width="390" height="844" index="0">
    <XCUIElementTypeWindow type="XCUIElementTypeWindow" enabled="true" visible="true" x="0" y="0" width="390" height="844" index="0">
      <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="0" y="0" width="390" height="844" index="0">
        <XCUIElementTypeTable type="XCUIElementTypeTable" enabled="true" visible="true" name="catalog" accessible="false" x="0" y="94" width="390" height="667" index="0">
          <XCUIElementTypeOther type="XCUIElementTypeOther" enabled="true" visible="true" accessible="false" x="0" y="94" width="390" height="52" index="0">
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="10 items" name="10 items" label="10 items" accessible="true" x="18" y="111" width="56" height="19" index="0"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Lowest price" name="Lowest price" label="Lowest price" accessible="true" x="204" y="111" width="88" height="19" index="1"/>
            <XCUIElementTypeButton type="XCUIElementTypeButton" enabled="true" visible="true" name="sort" label="Sort" accessible="true" x="302" y="104" width="72" height="32" index="2"/>
          </XCUIElementTypeOther>
          <XCUIElementTypeCell type="XCUIElementTypeCell" enabled="true" visible="true" name="row" accessible="false" x="16" y="146" width="358" height="88" index="1">
            <XCUIElementTypeImage type="XCUIElementTypeImage" enabled="true" visible="true" name="picture" accessible="false" x="24" y="154" width="72" height="72" index="0"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Pocket Compass" name="name" label="Pocket Compass" accessible="true" x="110" y="157" width="130" height="21" index="1"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Brass case, steady needle" name="about" label="Brass case, steady needle" accessible="true" x="110" y="182" width="156" height="17" index="2"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="$12.25" name="price" label="$12.25" accessible="true" x="110" y="203" width="51" height="20" index="3"/>
          </XCUIElementTypeCell>
          <XCUIElementTypeCell type="XCUIElementTypeCell" enabled="true" visible="true" name="row" accessible="false" x="16" y="242" width="358" height="88" index="2">
            <XCUIElementTypeImage type="XCUIElementTypeImage" enabled="true" visible="true" name="picture" accessible="false" x="24" y="250" width="72" height="72" index="0"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Steel Bottle" name="name" label="Steel Bottle" accessible="true" x="110" y="253" width="88" height="21" index="1"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Cold from dawn to dusk" name="about" label="Cold from dawn to dusk" accessible="true" x="110" y="278" width="146" height="17" index="2"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="$14.50" name="price" label="$14.50" accessible="true" x="110" y="299" width="51" height="20" index="3"/>
          </XCUIElementTypeCell>
          <XCUIElementTypeCell type="XCUIElementTypeCell" enabled="true" visible="true" name="row" accessible="false" x="16" y="338" width="358" height="88" index="3">
            <XCUIElementTypeImage type="XCUIElementTypeImage" enabled="true" visible="true" name="picture" accessible="false" x="24" y="346" width="72" height="72" index="0"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Dome Tent" name="name" label="Dome Tent" accessible="true" x="110" y="349" width="87" height="21" index="1"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Sleeps two, up in minutes" name="about" label="Sleeps two, up in minutes" accessible="true" x="110" y="374" width="154" height="17" index="2"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="$149.00" name="price" label="$149.00" accessible="true" x="110" y="395" width="61" height="20" index="3"/>
          </XCUIElementTypeCell>
          <XCUIElementTypeCell type="XCUIElementTypeCell" enabled="true" visible="true" name="row" accessible="false" x="16" y="434" width="358" height="88" index="4">
            <XCUIElementTypeImage type="XCUIElementTypeImage" enabled="true" visible="true" name="picture" accessible="false" x="24" y="442" width="72" height="72" index="0"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Wool Beanie" name="name" label="Wool Beanie" accessible="true" x="110" y="445" width="97" height="21" index="1"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Soft merino, double cuff" name="about" label="Soft merino, double cuff" accessible="true" x="110" y="470" width="146" height="17" index="2"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="$18.00" name="price" label="$18.00" accessible="true" x="110" y="491" width="51" height="20" index="3"/>
          </XCUIElementTypeCell>
          <XCUIElementTypeCell type="XCUIElementTypeCell" enabled="true" visible="true" name="row" accessible="false" x="16" y="530" width="358" height="88" index="5">
            <XCUIElementTypeImage type="XCUIElementTypeImage" enabled="true" visible="true" name="picture" accessible="false" x="24" y="538" width="72" height="72" index="0"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Storm Lantern" name="name" label="Storm Lantern" accessible="true" x="110" y="541" width="111" height="21" index="1"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Warm light for a week" name="about" label="Warm light for a week" accessible="true" x="110" y="566" width="133" height="17" index="2"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="$24.00" name="price" label="$24.00" accessible="true" x="110" y="587" width="51" height="20" index="3"/>
          </XCUIElementTypeCell>
          <XCUIElementTypeCell type="XCUIElementTypeCell" enabled="true" visible="true" name="row" accessible="false" x="16" y="626" width="358" height="88" index="6">
            <XCUIElementTypeImage type="XCUIElementTypeImage" enabled="true" visible="true" name="picture" accessible="false" x="24" y="634" width="72" height="72" index="0"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Trail Backpack" name="name" label="Trail Backpack" accessible="true" x="110" y="637" width="113" height="21" index="1"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Light, with room for a day" name="about" label="Light, with room for a day" accessible="true" x="110" y="662" width="156" height="17" index="2"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="$29.99" name="price" label="$29.99" accessible="true" x="110" y="683" width="51" height="20" index="3"/>
          </XCUIElementTypeCell>
          <XCUIElementTypeCell type="XCUIElementTypeCell" enabled="true" visible="true" name="row" accessible="false" x="16" y="722" width="358" height="88" index="7">
            <XCUIElementTypeImage type="XCUIElementTypeImage" enabled="true" visible="true" name="picture" accessible="false" x="24" y="730" width="72" height="72" index="0"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Gas Stove" name="name" label="Gas Stove" accessible="true" x="110" y="733" width="77" height="21" index="1"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Boils a litre in no time" name="about" label="Boils a litre in no time" accessible="true" x="110" y="758" width="128" height="17" index="2"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="false" value="$42.00" name="price" label="$42.00" accessible="true" x="110" y="779" width="51" height="20" index="3"/>
          </XCUIElementTypeCell>
          <XCUIElementTypeCell type="XCUIElementTypeCell" enabled="true" visible="false" name="row" accessible="false" x="16" y="818" width="358" height="88" index="8">
            <XCUIElementTypeImage type="XCUIElementTypeImage" enabled="true" visible="false" name="picture" accessible="false" x="24" y="826" width="72" height="72" index="0"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="false" value="Rain Jacket" name="name" label="Rain Jacket" accessible="true" x="110" y="829" width="90" height="21" index="1"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="false" value="Packs into its own pocket" name="about" label="Packs into its own pocket" accessible="true" x="110" y="854" width="154" height="17" index="2"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="false" value="$79.00" name="price" label="$79.00" accessible="true" x="110" y="875" width="51" height="20" index="3"/>
          </XCUIElementTypeCell>
          <XCUIElementTypeCell type="XCUIElementTypeCell" enabled="true" visible="false" name="row" accessible="false" x="16" y="914" width="358" height="88" index="9">
            <XCUIElementTypeImage type="XCUIElementTypeImage" enabled="true" visible="false" name="picture" accessible="false" x="24" y="922" width="72" height="72" index="0"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="false" value="Camp Mug" name="name" label="Camp Mug" accessible="true" x="110" y="925" width="86" height="21" index="1"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="false" value="Enamel that takes a knock" name="about" label="Enamel that takes a knock" accessible="true" x="110" y="950" width="160" height="17" index="2"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="false" value="$9.99" name="price" label="$9.99" accessible="true" x="110" y="971" width="42" height="20" index="3"/>
          </XCUIElementTypeCell>
          <XCUIElementTypeCell type="XCUIElementTypeCell" enabled="true" visible="false" name="row" accessible="false" x="16" y="1010" width="358" height="88" index="10">
            <XCUIElementTypeImage type="XCUIElementTypeImage" enabled="true" visible="false" name="picture" accessible="false" x="24" y="1018" width="72" height="72" index="0"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="false" value="Hiking Boots" name="name" label="Hiking Boots" accessible="true" x="110" y="1021" width="98" height="21" index="1"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="false" value="Dry feet on wet rock" name="about" label="Dry feet on wet rock" accessible="true" x="110" y="1046" width="122" height="17" index="2"/>
            <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="false" value="$95.00" name="price" label="$95.00" accessible="true" x="110" y="1067" width="51" height="20" index="3"/>
          </XCUIElementTypeCell>
        </XCUIElementTypeTable>
        <XCUIElementTypeNavigationBar type="XCUIElementTypeNavigationBar" enabled="true" visible="true" name="Products" accessible="false" x="0" y="50" width="390" height="44" index="1">
          <XCUIElementTypeStaticText type="XCUIElementTypeStaticText" enabled="true" visible="true" value="Products" name="Products" label="Products" accessible="true" x="160" y="61" width="70" height="21" index="0"/>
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
