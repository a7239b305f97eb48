<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="168" columns="42">
 <image source="tiles.png" width="672" height="64"/>
 <tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="3"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="4"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="5"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="6"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="7"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="8"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="9"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="10"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="11"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="12"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="13"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="14"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="15"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="16"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="17"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="18"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="19"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="20"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,8 16,16"/></object></objectgroup></tile>
 <tile id="21"><objectgroup><object id="1" x="0" y="0"><polygon points="0,8 16,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="22"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,8 16,16 0,16"/></object></objectgroup></tile>
 <tile id="23"><objectgroup><object id="1" x="0" y="0"><polygon points="0,8 16,16 0,16"/></object></objectgroup></tile>
 <tile id="24"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="25"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="26"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="27"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="28"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="29"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="30"><properties><property name="one_way" type="bool" value="true"/></properties><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,6 0,6"/></object></objectgroup></tile>
 <tile id="31" type="brick"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="32" type="spikes"></tile>
 <tile id="37"><animation><frame tileid="37" duration="160"/><frame tileid="38" duration="160"/><frame tileid="39" duration="160"/><frame tileid="40" duration="160"/></animation></tile>
 <tile id="42"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="43"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="44"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="45"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="46"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="47"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="48"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="49"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="50"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="51"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="52"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="53"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="54"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="55"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="56"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="57"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="58"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="59"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="60"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="61"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="62"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,8 16,16"/></object></objectgroup></tile>
 <tile id="63"><objectgroup><object id="1" x="0" y="0"><polygon points="0,8 16,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="64"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,8 16,16 0,16"/></object></objectgroup></tile>
 <tile id="65"><objectgroup><object id="1" x="0" y="0"><polygon points="0,8 16,16 0,16"/></object></objectgroup></tile>
 <tile id="66"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="67"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="68"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="69"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="70"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="71"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="72"><properties><property name="one_way" type="bool" value="true"/></properties><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,6 0,6"/></object></objectgroup></tile>
 <tile id="73" type="brick"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="74" type="spikes"></tile>
 <tile id="79"><animation><frame tileid="79" duration="160"/><frame tileid="80" duration="160"/><frame tileid="81" duration="160"/><frame tileid="82" duration="160"/></animation></tile>
 <tile id="84"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="85"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="86"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="87"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="88"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="89"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="90"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="91"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="92"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="93"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="94"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="95"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="96"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="97"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="98"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="99"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="100"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="101"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="102"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="103"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="104"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,8 16,16"/></object></objectgroup></tile>
 <tile id="105"><objectgroup><object id="1" x="0" y="0"><polygon points="0,8 16,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="106"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,8 16,16 0,16"/></object></objectgroup></tile>
 <tile id="107"><objectgroup><object id="1" x="0" y="0"><polygon points="0,8 16,16 0,16"/></object></objectgroup></tile>
 <tile id="108"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="109"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="110"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="111"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="112"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="113"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="114"><properties><property name="one_way" type="bool" value="true"/></properties><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,6 0,6"/></object></objectgroup></tile>
 <tile id="115" type="brick"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="116" type="spikes"></tile>
 <tile id="121"><animation><frame tileid="121" duration="160"/><frame tileid="122" duration="160"/><frame tileid="123" duration="160"/><frame tileid="124" duration="160"/></animation></tile>
 <tile id="126"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="127"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="128"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="129"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="130"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="131"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="132"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="133"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="134"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="135"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="136"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="137"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="138"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="139"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="140"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="141"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="142"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="143"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="144"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
 <tile id="145"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="146"><objectgroup><object id="1" x="0" y="0"><polygon points="0,16 16,8 16,16"/></object></objectgroup></tile>
 <tile id="147"><objectgroup><object id="1" x="0" y="0"><polygon points="0,8 16,0 16,16 0,16"/></object></objectgroup></tile>
 <tile id="148"><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,8 16,16 0,16"/></object></objectgroup></tile>
 <tile id="149"><objectgroup><object id="1" x="0" y="0"><polygon points="0,8 16,16 0,16"/></object></objectgroup></tile>
 <tile id="150"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="151"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="152"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="153"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="154"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="155"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="156"><properties><property name="one_way" type="bool" value="true"/></properties><objectgroup><object id="1" x="0" y="0"><polygon points="0,0 16,0 16,6 0,6"/></object></objectgroup></tile>
 <tile id="157" type="brick"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="158" type="spikes"></tile>
 <tile id="163"><animation><frame tileid="163" duration="160"/><frame tileid="164" duration="160"/><frame tileid="165" duration="160"/><frame tileid="166" duration="160"/></animation></tile>
</tileset>
