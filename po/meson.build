translations = i18n.gettext('luseq', preset: 'glib', args: ['--no-location', '--no-wrap'])[0]
