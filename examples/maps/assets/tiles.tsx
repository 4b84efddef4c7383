<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="8" tileheight="8" tilecount="8" columns="8">
 <image source="tiles.png" width="64" height="8"/>
 <tile id="2" type="plank"/>
 <tile id="3">
  <animation>
   <frame tileid="3" duration="400"/>
   <frame tileid="4" duration="150"/>
  </animation>
 </tile>
</tileset>
