<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/local/luseq/timeline">
    <file>style.css</file>
  </gresource>
  <gresource prefix="/local/luseq/timeline/icons/scalable/actions">
    <file alias="timeline-clip-symbolic.svg">icons/timeline-clip-symbolic.svg</file>
    <file alias="timeline-curve-symbolic.svg">icons/timeline-curve-symbolic.svg</file>
    <file alias="timeline-cut-symbolic.svg">icons/timeline-cut-symbolic.svg</file>
    <file alias="timeline-frame-next-symbolic.svg">icons/timeline-frame-next-symbolic.svg</file>
    <file alias="timeline-frame-previous-symbolic.svg">icons/timeline-frame-previous-symbolic.svg</file>
    <file alias="timeline-gameplay-symbolic.svg">icons/timeline-gameplay-symbolic.svg</file>
    <file alias="timeline-key-add-symbolic.svg">icons/timeline-key-add-symbolic.svg</file>
    <file alias="timeline-key-next-symbolic.svg">icons/timeline-key-next-symbolic.svg</file>
    <file alias="timeline-key-previous-symbolic.svg">icons/timeline-key-previous-symbolic.svg</file>
    <file alias="timeline-key-symbolic.svg">icons/timeline-key-symbolic.svg</file>
    <file alias="timeline-light-symbolic.svg">icons/timeline-light-symbolic.svg</file>
    <file alias="timeline-marker-symbolic.svg">icons/timeline-marker-symbolic.svg</file>
    <file alias="timeline-object-symbolic.svg">icons/timeline-object-symbolic.svg</file>
    <file alias="timeline-rail-symbolic.svg">icons/timeline-rail-symbolic.svg</file>
    <file alias="timeline-snap-symbolic.svg">icons/timeline-snap-symbolic.svg</file>
  </gresource>
</gresources>
