<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/local/luseq/Editor">
    <file>icons/scalable/actions/luseq-group-symbolic.svg</file>
    <file>icons/scalable/actions/luseq-key-symbolic.svg</file>
    <file>icons/scalable/actions/luseq-light-symbolic.svg</file>
    <file>icons/scalable/actions/luseq-no-key-symbolic.svg</file>
    <file>icons/scalable/actions/luseq-object-symbolic.svg</file>
    <file>icons/scalable/actions/luseq-sequence-symbolic.svg</file>
    <file>icons/scalable/actions/luseq-world-symbolic.svg</file>
    <file>icons/scalable/apps/luseq.svg</file>
    <file>style.css</file>
    <file>ui/frame-view.ui</file>
    <file>ui/generator-panel.ui</file>
    <file>ui/inspector.ui</file>
    <file>ui/outliner.ui</file>
    <file>ui/tab.ui</file>
    <file>ui/render-dialog.ui</file>
    <file>ui/render-options.ui</file>
    <file>ui/renders-window.ui</file>
    <file>ui/run-viewer.ui</file>
    <file>ui/window.ui</file>
  </gresource>
</gresources>
