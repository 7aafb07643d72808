<?xml version="1.0" encoding="UTF-8"?>
<hierarchy class="hierarchy" rotation="0" width="720" height="1560">
  <android.widget.LinearLayout index="0" package="com.example.shop" class="android.widget.LinearLayout" text="" checkable="false" checked="false" clickable="false" enabled="true" focused="false" password="false" scrollable="false" selected="false" bounds="[0,0][720,1560]" displayed="true">
    <android.widget.ScrollView index="0" package="com.example.shop" class="android.widget.ScrollView" text="" resource-id="com.example.shop:id/stores" checkable="false" checked="false" clickable="false" enabled="true" focused="false" password="false" scrollable="false" selected="false" bounds="[0,180][720,1376]" displayed="true">
      <android.view.TextureView index="0" package="com.example.shop" class="android.view.TextureView" text="" resource-id="com.example.shop:id/map" checkable="false" checked="false" clickable="false" enabled="true" focused="false" password="false" scrollable="false" selected="false" bounds="[0,180][720,1054]" displayed="true"/>
      <android.widget.TextView index="1" package="com.example.shop" class="android.widget.TextView" text="Near you" checkable="false" checked="false" clickable="false" enabled="true" focused="false" password="false" scrollable="false" selected="false" bounds="[32,1096][203,1148]" displayed="true"/>
      <android.widget.TextView index="2" package="com.example.shop" class="android.widget.TextView" text="Tap a pin" checkable="false" checked="false" clickable="false" enabled="true" focused="false" password="false" scrollable="false" selected="false" bounds="[32,1159][155,1197]" displayed="true"/>
    </android.widget.ScrollView>
    <android.view.ViewGroup index="1" package="com.example.shop" class="android.view.ViewGroup" text="" resource-id="com.example.shop:id/toolbar" checkable="false" checked="false" clickable="false" enabled="true" focused="false" password="false" scrollable="false" selected="false" bounds="[0,60][720,180]" displayed="true">
      <android.widget.TextView index="0" package="com.example.shop" class="android.widget.TextView" text="Find a store" checkable="false" checked="false" clickable="false" enabled="true" focused="false" password="false" scrollable="false" selected="false" bounds="[32,93][262,147]" displayed="true"/>
    </android.view.ViewGroup>
    <android.widget.FrameLayout index="2" package="com.example.shop" class="android.widget.FrameLayout" text="" resource-id="com.example.shop:id/bottom_navigation" checkable="false" checked="false" clickable="false" enabled="true" focused="false" password="false" scrollable="false" selected="false" bounds="[0,1376][720,1560]" displayed="true">
      <android.widget.FrameLayout index="0" package="com.example.shop" class="android.widget.FrameLayout" text="" content-desc="Shop" checkable="false" checked="false" clickable="true" enabled="true" focused="false" password="false" scrollable="false" selected="false" bounds="[0,1376][180,1516]" displayed="true">
        <android.widget.TextView index="0" package="com.example.shop" class="android.widget.TextView" text="Shop" checkable="false" checked="false" clickable="false" enabled="true" focused="false" password="false" scrollable="false" selected="false" bounds="[60,1471][120,1501]" displayed="true"/>
      </android.widget.FrameLayout>
      <android.widget.FrameLayout index="1" package="com.example.shop" class="android.widget.FrameLayout" text="" content-desc="Stores" checkable="false" checked="false" clickable="true" enabled="true" focused="false" password="false" scrollable="false" selected="true" bounds="[180,1376][360,1516]" displayed="true">
        <android.widget.TextView index="0" package="com.example.shop" class="android.widget.TextView" text="Stores" checkable="false" checked="false" clickable="false" enabled="true" focused="false" password="false" scrollable="false" selected="false" bounds="[235,1471][305,1501]" displayed="true"/>
      </android.widget.FrameLayout>
      <android.widget.FrameLayout index="2" package="com.example.shop" class="android.widget.FrameLayout" text="" content-desc="Cart" checkable="false" checked="false" clickable="true" enabled="true" focused="false" password="false" scrollable="false" selected="false" bounds="[360,1376][540,1516]" displayed="true">
        <android.widget.TextView index="0" package="com.example.shop" class="android.widget.TextView" text="Cart" checkable="false" checked="false" clickable="false" enabled="true" focused="false" password="false" scrollable="false" selected="false" bounds="[426,1471][474,1501]" displayed="true"/>
      </android.widget.FrameLayout>
      <android.widget.FrameLayout index="3" package="com.example.shop" class="android.widget.FrameLayout" text="" content-desc="Account" checkable="false" checked="false" clickable="true" enabled="true" focused="false" password="false" scrollable="false" selected="false" bounds="[540,1376][720,1516]" displayed="true">
        <android.widget.TextView index="0" package="com.example.shop" class="android.widget.TextView" text="Account" checkable="false" checked="false" clickable="false" enabled="true" focused="false" password="false" scrollable="false" selected="false" bounds="[583,1471][677,1501]" displayed="true"/>
      </android.widget.FrameLayout>
    </android.widget.FrameLayout>
  </android.widget.LinearLayout>
</hierarchy>
