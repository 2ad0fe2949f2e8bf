edit_sources = files(
  'additions.c',
  'commands.c',
  'draft.c',
  'curve-fit.c',
  'history.c',
  'item.c',
  'keys.c',
  'lane.c',
  'references.c',
  'spans.c',
  'timebase.c',
)
