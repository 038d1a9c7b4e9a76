<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="blocks" tilewidth="10" tileheight="10" tilecount="4" columns="4">
 <image source="blocks.png" width="40" height="10"/>
 <tile id="0">
  <properties>
   <property name="collides" type="bool" value="false"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="collides" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 10,0 10,4"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <properties>
   <property name="height" type="float" value="11"/>
  </properties>
 </tile>
</tileset>
