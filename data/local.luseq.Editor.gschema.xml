<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="luseq">
  <!-- The values are those of AdwColorScheme. -->
  <enum id="local.luseq.Editor.Style">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="4"/>
  </enum>
  <schema id="local.luseq.Editor" path="/local/luseq/Editor/">
    <!-- Pictures are judged best against a dark surround. -->
    <key name="style" enum="local.luseq.Editor.Style">
      <default>"dark"</default>
      <summary>Light or dark style</summary>
    </key>
    <key name="device" type="s">
      <choices>
        <choice value="auto"/>
        <choice value="cpu"/>
        <choice value="gpu"/>
      </choices>
      <default>"auto"</default>
      <summary>What draws the viewport</summary>
    </key>
    <key name="recent-files" type="aay">
      <default>[]</default>
      <summary>Recent files, newest first</summary>
    </key>
  </schema>
</schemalist>
