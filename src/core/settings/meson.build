settings_sources = files('render-settings.c')
