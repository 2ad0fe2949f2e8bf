edit_sources = []
