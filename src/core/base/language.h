/* Translation, and the language of one thread's messages. What a run stores is English, so that
 * its bytes do not depend on who made it. Safe on any thread.
 *
 *     LQ_USE_LANGUAGE(LQ_ENGLISH);    until the end of the block
 */
#pragma once

#include <glib.h>
#include <glib/gi18n-lib.h>
#include <locale.h>

/* As GLib's, but lq_get_untranslated can undo it. */
#undef _
#define _(text) lq_translate(text)
const char *lq_translate(const char *text) G_GNUC_FORMAT(1);
/* The English of a string that _() returned. Any other string, even a copy, is returned as it is.
 */
const char *lq_get_untranslated(const char *text) G_GNUC_FORMAT(1);

typedef enum { LQ_ENGLISH, LQ_USERS_LANGUAGE } LqLanguage;

typedef locale_t LqFormerLanguage;
LqFormerLanguage lq_language_switch(LqLanguage language);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(LqFormerLanguage, uselocale, NULL)

#define LQ_USE_LANGUAGE(language)                                                                  \
    G_GNUC_UNUSED g_auto(LqFormerLanguage) former_language = lq_language_switch(language)
