#include "base/spelling.h"

#define MAX_LENGTH 64
#define MAX_EDITS 2
#define MAX_LISTED 24

/* Levenshtein's distance, blind to case. */
static guint get_edit_distance(const char *a, const char *b) {
    gsize length = strlen(b);
    if (length >= MAX_LENGTH || strlen(a) >= MAX_LENGTH)
        return G_MAXUINT;
    guint row[MAX_LENGTH] = {0};
    for (guint j = 0; j <= length; j++)
        row[j] = j;
    for (; *a; a++) {
        guint diagonal = row[0]++;
        for (gsize j = 1; j <= length; j++) {
            guint replaced = diagonal + (g_ascii_tolower(*a) != g_ascii_tolower(b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

void lq_problem_suggest(LqProblem *problem, const char *typed, const GPtrArray *names) {
    const char *nearest = NULL;
    guint fewest = MIN(MAX_EDITS, (guint)strlen(typed) / 3) + 1;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        guint edits = get_edit_distance(typed, name);
        if (edits < fewest) {
            fewest = edits;
            nearest = name;
        }
        if (i <= MAX_LISTED)
            g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", i < MAX_LISTED ? name : "…");
    }
    if (nearest)
        lq_problem_set_repair(problem, _("Did you mean \"%s\"?"), nearest);
    else if (names->len > 0)
        lq_problem_set_repair(problem, _("Use one of: %s"), list->str);
    else
        lq_problem_set_repair(problem, _("Add it, or remove the reference to it"));
}
