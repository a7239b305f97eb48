<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="32" tileheight="32" tilecount="7" columns="7">
 <image source="tiles.png" width="224" height="32"/>
 <tile id="2">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3">
  <objectgroup draworder="index">
   <object id="1" x="0" y="26" width="32" height="6"/>
  </objectgroup>
 </tile>
 <tile id="4" type="brick"/>
 <tile id="5">
  <animation>
   <frame tileid="5" duration="140"/>
   <frame tileid="6" duration="110"/>
  </animation>
 </tile>
</tileset>
