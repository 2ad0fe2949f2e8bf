<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/local/luseq/viewport">
    <file>style.css</file>
    <file>icons/scalable/actions/lq-frame-symbolic.svg</file>
    <file>icons/scalable/actions/lq-local-axes-symbolic.svg</file>
    <file>icons/scalable/actions/lq-move-symbolic.svg</file>
    <file>icons/scalable/actions/lq-overlays-symbolic.svg</file>
    <file>icons/scalable/actions/lq-rotate-symbolic.svg</file>
    <file>icons/scalable/actions/lq-scale-symbolic.svg</file>
    <file>icons/scalable/actions/lq-target-symbolic.svg</file>
    <file>icons/scalable/actions/lq-viewpoints-symbolic.svg</file>
  </gresource>
</gresources>
