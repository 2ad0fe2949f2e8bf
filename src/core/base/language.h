/* The language of one thread's messages. What a run stores is English, so that its bytes do not
 * depend on who made it.
 *
 *     LQ_USE_LANGUAGE(LQ_ENGLISH);    until the end of the block
 */
#pragma once

#include <glib.h>
#include <locale.h>

typedef enum { LQ_ENGLISH, LQ_USERS_LANGUAGE } LqLanguage;

/* Whether this thread's messages have other words or another decimal mark than English. */
gboolean lq_language_is_translated(void);

typedef locale_t LqFormerLanguage;
LqFormerLanguage lq_language_switch(LqLanguage language);
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(LqFormerLanguage, uselocale, NULL)

#define LQ_USE_LANGUAGE(language)                                                                  \
    G_GNUC_UNUSED g_auto(LqFormerLanguage) former_language = lq_language_switch(language)
