<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="props" tilewidth="64" tileheight="80" tilecount="5" columns="0">
 <tile id="0"><image source="scenery/tree.png" width="64" height="80"/></tile>
 <tile id="1"><image source="scenery/bush.png" width="32" height="16"/></tile>
 <tile id="2"><image source="scenery/boulder.png" width="32" height="16"/></tile>
 <tile id="3"><image source="scenery/crystal.png" width="24" height="24"/></tile>
 <tile id="4"><image source="scenery/pine.png" width="40" height="64"/></tile>
</tileset>
