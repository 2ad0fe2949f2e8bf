edit_sources = files(
  'commands.c',
  'draft.c',
  'history.c',
  'keys.c',
  'lane.c',
  'timebase.c',
)
