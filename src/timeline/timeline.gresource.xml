<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/local/luseq/timeline">
    <file>style.css</file>
  </gresource>
  <gresource prefix="/local/luseq/timeline/icons/scalable/actions">
    <file>timeline-clip-symbolic.svg</file>
    <file>timeline-curve-symbolic.svg</file>
    <file>timeline-cut-symbolic.svg</file>
    <file>timeline-frame-next-symbolic.svg</file>
    <file>timeline-frame-previous-symbolic.svg</file>
    <file>timeline-gameplay-symbolic.svg</file>
    <file>timeline-key-add-symbolic.svg</file>
    <file>timeline-key-next-symbolic.svg</file>
    <file>timeline-key-previous-symbolic.svg</file>
    <file>timeline-key-symbolic.svg</file>
    <file>timeline-light-symbolic.svg</file>
    <file>timeline-marker-symbolic.svg</file>
    <file>timeline-object-symbolic.svg</file>
    <file>timeline-animation-symbolic.svg</file>
    <file>timeline-title-symbolic.svg</file>
    <file>timeline-rail-symbolic.svg</file>
    <file>timeline-snap-symbolic.svg</file>
  </gresource>
</gresources>
