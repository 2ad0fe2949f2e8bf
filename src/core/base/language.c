#include "base/language.h"

#include <langinfo.h>
#include <libintl.h>

/* A catalogue's header is its translation of the empty text. */
gboolean lq_language_is_translated(void) {
    return *dgettext(GETTEXT_PACKAGE, "") != '\0' || *nl_langinfo(RADIXCHAR) != '.';
}

static gpointer make_english(gpointer unused) {
    return newlocale(LC_MESSAGES_MASK | LC_NUMERIC_MASK, "C", duplocale(LC_GLOBAL_LOCALE));
}

LqFormerLanguage lq_language_switch(LqLanguage language) {
    static GOnce english = G_ONCE_INIT;
    return uselocale(language == LQ_ENGLISH ? g_once(&english, make_english, NULL)
                                            : LC_GLOBAL_LOCALE);
}
