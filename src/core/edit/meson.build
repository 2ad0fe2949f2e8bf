edit_sources = files(
  'additions.c',
  'commands.c',
  'draft.c',
  'fit.c',
  'history.c',
  'item.c',
  'keys.c',
  'lane.c',
  'parts.c',
  'spans.c',
  'timebase.c',
)
