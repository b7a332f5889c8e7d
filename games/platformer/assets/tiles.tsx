<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="8" tileheight="8" tilecount="64" columns="8">
 <image source="tiles.png" width="64" height="64"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="platform"/>
 <tile id="5" type="hazard">
  <objectgroup draworder="index">
   <object id="1" x="0" y="4" width="8" height="4"/>
  </objectgroup>
 </tile>
 <tile id="6" type="hazard">
  <objectgroup draworder="index">
   <object id="1" x="0" y="4" width="8" height="4"/>
  </objectgroup>
  <animation>
   <frame tileid="6" duration="500"/>
   <frame tileid="7" duration="500"/>
  </animation>
 </tile>
 <tile id="7" type="hazard"/>
 <tile id="8" type="hazard"/>
 <tile id="9" type="goal"/>
 <tile id="10" type="goal"/>
 <tile id="32" type="slope">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8">
    <polygon points="0,0 8,-8 8,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="33" type="slope">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,8 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="34" type="solid"/>
 <tile id="35" type="solid"/>
 <tile id="36" type="brick"/>
 <tile id="37" type="prize">
  <animation>
   <frame tileid="37" duration="700"/>
   <frame tileid="41" duration="300"/>
  </animation>
 </tile>
 <tile id="38" type="prize">
  <properties>
   <property name="gives" value="berry"/>
  </properties>
  <animation>
   <frame tileid="38" duration="700"/>
   <frame tileid="41" duration="300"/>
  </animation>
 </tile>
 <tile id="39" type="used">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="40" type="ladder"/>
 <tile id="42" type="solid"/>
 <tile id="43" type="solid"/>
 <tile id="44" type="slope">
  <objectgroup draworder="index">
   <object id="1" x="0" y="8">
    <polygon points="0,0 8,-8 8,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="45" type="slope">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,8 0,8"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="46" type="hazard">
  <objectgroup draworder="index">
   <object id="1" x="0" y="4" width="8" height="4"/>
  </objectgroup>
  <animation>
   <frame tileid="46" duration="400"/>
   <frame tileid="47" duration="400"/>
  </animation>
 </tile>
 <tile id="47" type="hazard"/>
 <tile id="48" type="hazard"/>
 <tile id="51" type="solid"/>
 <tile id="52" type="solid"/>
 <tile id="53" type="platform"/>
 <tile id="54" type="platform"/>
 <tile id="55" type="platform"/>
 <tile id="59" type="solid"/>
 <tile id="60" type="solid"/>
</tileset>
