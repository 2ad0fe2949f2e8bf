<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/luseq/viewport">
    <file>viewport.css</file>
    <file preprocess="xml-stripblanks">viewport.ui</file>
    <file>icons/lq-frame-symbolic.svg</file>
    <file>icons/lq-local-axes-symbolic.svg</file>
    <file>icons/lq-move-symbolic.svg</file>
    <file>icons/lq-overlays-symbolic.svg</file>
    <file>icons/lq-rotate-symbolic.svg</file>
    <file>icons/lq-scale-symbolic.svg</file>
  </gresource>
</gresources>
