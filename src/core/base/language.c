#include "base/language.h"

/* A catalogue stays loaded, so the address of a translation identifies it for good. */
static GHashTable *originals;
G_LOCK_DEFINE_STATIC(originals);

const char *lq_translate(const char *text) {
    const char *translation = g_dgettext(GETTEXT_PACKAGE, text);
    if (translation == text)
        return text;
    G_LOCK(originals);
    if (!originals)
        originals = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    if (!g_hash_table_contains(originals, translation))
        g_hash_table_insert(originals, (char *)translation, g_strdup(text));
    G_UNLOCK(originals);
    return translation;
}

const char *lq_get_untranslated(const char *text) {
    G_LOCK(originals);
    const char *original = originals ? g_hash_table_lookup(originals, text) : NULL;
    G_UNLOCK(originals);
    return original ? original : text;
}

static gpointer make_english(gpointer unused) {
    return newlocale(LC_MESSAGES_MASK | LC_NUMERIC_MASK, "C", duplocale(LC_GLOBAL_LOCALE));
}

LqFormerLanguage lq_language_switch(LqLanguage language) {
    static GOnce english = G_ONCE_INIT;
    return uselocale(language == LQ_ENGLISH ? g_once(&english, make_english, NULL)
                                            : LC_GLOBAL_LOCALE);
}
