<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-luseq-sequence+json">
    <comment>Luseq sequence</comment>
    <comment xml:lang="de">Luseq-Sequenz</comment>
    <sub-class-of type="application/json"/>
    <icon name="luseq"/>
    <glob pattern="*.luseq.json"/>
  </mime-type>
  <mime-type type="application/x-luseq-world+json">
    <comment>Luseq World</comment>
    <comment xml:lang="de">Luseq-Welt</comment>
    <sub-class-of type="application/json"/>
    <icon name="luseq"/>
    <glob pattern="*.world.json"/>
  </mime-type>
</mime-info>
