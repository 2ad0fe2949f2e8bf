settings_sources = files('flag-values.c', 'render-settings.c', 'setting.c')
