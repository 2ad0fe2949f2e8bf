#include "base/problems.h"

#define MAX_KEPT 1000
/* A phrase's placeholder is this byte, which no UTF-8 has, and a letter for its slot. */
#define PHRASE_MARK '\xff'
#define PHRASE_SLOTS 16

typedef enum { TRANSLATED, ENGLISH, EDITOR, WORDING_COUNT } Wording;

typedef struct {
    char placeholder[3];
    char *texts[WORDING_COUNT];
} Phrase;

struct LqProblems {
    GPtrArray *kept;
    LqProblem *overflow;   /* the latest past MAX_KEPT, which its setters still need */
    guint errors_not_kept; /* before `overflow` */
    Phrase phrases[PHRASE_SLOTS];
    guint phrase_count;
};

static char *expand_phrases(const LqProblems *problems, const char *text, Wording wording) {
    GString *out = g_string_new(NULL);
    for (const char *c = wording == ENGLISH ? lq_get_untranslated(text) : text; *c; c++) {
        guint slot = *c == PHRASE_MARK ? (guint)(c[1] - 'a') : PHRASE_SLOTS;
        if (slot < MIN(problems->phrase_count, PHRASE_SLOTS)) {
            g_string_append(out, problems->phrases[slot].texts[wording]);
            c++;
        } else {
            g_string_append_c(out, *c);
        }
    }
    return g_string_free(out, FALSE);
}

G_GNUC_PRINTF(3, 0)
static char *format_wording(const LqProblems *problems, Wording wording, const char *format,
                            va_list arguments) {
    if (problems->overflow)
        return g_strdup(""); /* it is only counted */
    G_GNUC_UNUSED g_auto(LqFormerLanguage) former =
        wording == ENGLISH ? lq_language_switch(LQ_ENGLISH) : NULL;
    g_autoptr(GString) worded =
        g_string_new(wording == ENGLISH ? lq_get_untranslated(format) : format);
    if (wording == EDITOR)
        g_string_replace(worded, "\"%s\"", "“%s”", 0);
    va_list copy;
    va_copy(copy, arguments);
    /* A whole message that is passed on as "%s" may itself be from _(). */
    g_autofree char *text = g_str_equal(format, "%s") ? NULL : g_strdup_vprintf(worded->str, copy);
    char *expanded = expand_phrases(problems, text ? text : va_arg(copy, const char *), wording);
    va_end(copy);
    return expanded;
}

static void phrase_clear(Phrase *phrase) {
    for (Wording wording = 0; wording < WORDING_COUNT; wording++)
        g_free(phrase->texts[wording]);
}

static const char *add_phrase(LqProblems *problems, char *translated, char *english, char *editor) {
    guint slot = problems->phrase_count++ % PHRASE_SLOTS;
    Phrase *phrase = &problems->phrases[slot];
    phrase_clear(phrase);
    *phrase = (Phrase){{PHRASE_MARK, (char)('a' + slot)}, {translated, english, editor}};
    return phrase->placeholder;
}

const char *lq_phrase(LqProblems *problems, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *phrase =
        add_phrase(problems, format_wording(problems, TRANSLATED, format, arguments),
                   format_wording(problems, ENGLISH, format, arguments),
                   format_wording(problems, EDITOR, format, arguments));
    va_end(arguments);
    return phrase;
}

const char *lq_phrase_with_label(LqProblems *problems, const char *text, const char *label) {
    return add_phrase(problems, expand_phrases(problems, text, TRANSLATED),
                      expand_phrases(problems, text, ENGLISH),
                      expand_phrases(problems, label, EDITOR));
}

static void clear_repair(LqProblem *problem) {
    g_free(problem->repair);
    g_free(problem->english.repair);
    g_free(problem->editor.repair);
}

static void problem_free(gpointer data) {
    LqProblem *problem = data;
    g_free(problem->file);
    g_free(problem->place);
    g_ptr_array_unref(problem->ids);
    g_free(problem->message);
    g_free(problem->english.message);
    g_free(problem->editor.message);
    clear_repair(problem);
    g_free(problem);
}

LqProblems *lq_problems_new(void) {
    LqProblems *problems = g_new0(LqProblems, 1);
    problems->kept = g_ptr_array_new_with_free_func(problem_free);
    return problems;
}

void lq_problems_free(LqProblems *problems) {
    g_ptr_array_unref(problems->kept);
    g_clear_pointer(&problems->overflow, problem_free);
    for (guint i = 0; i < PHRASE_SLOTS; i++)
        phrase_clear(&problems->phrases[i]);
    g_free(problems);
}

static guint count_errors_not_kept(const LqProblems *problems) {
    return problems->errors_not_kept + (problems->overflow && !problems->overflow->is_warning);
}

LqProblem *lq_problems_add_va(LqProblems *problems, LqProblemKind kind, const char *file,
                              const char *place, const char *format, va_list arguments) {
    LqProblem *problem = g_new(LqProblem, 1);
    *problem = (LqProblem){
        .kind = kind,
        .file = g_strdup(file),
        .place = g_strdup(place),
        .ids = g_ptr_array_new_with_free_func(g_free),
        .message = format_wording(problems, TRANSLATED, format, arguments),
        .english.message = format_wording(problems, ENGLISH, format, arguments),
        .editor.message = format_wording(problems, EDITOR, format, arguments),
        .list = problems,
    };
    if (problems->kept->len < MAX_KEPT) {
        g_ptr_array_add(problems->kept, problem);
    } else {
        problems->errors_not_kept = count_errors_not_kept(problems);
        g_clear_pointer(&problems->overflow, problem_free);
        problems->overflow = problem;
    }
    return problem;
}

LqProblem *lq_problems_add(LqProblems *problems, LqProblemKind kind, const char *file,
                           const char *place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    LqProblem *problem = lq_problems_add_va(problems, kind, file, place, format, arguments);
    va_end(arguments);
    return problem;
}

LqProblem *lq_problems_add_error(LqProblems *problems, const GError *error) {
    gboolean is_unsupported = lq_error_get_code(error) == LQ_ERROR_UNSUPPORTED;
    return lq_problems_add(problems, is_unsupported ? LQ_PROBLEM_UNSUPPORTED : LQ_PROBLEM_BAD_VALUE,
                           NULL, NULL, "%s", error->message);
}

static const char *copy_texts(LqProblems *problems, const char *translated, const char *english,
                              const char *editor) {
    return add_phrase(problems, g_strdup(translated), g_strdup(english), g_strdup(editor));
}

void lq_problems_add_copy(LqProblems *problems, const LqProblem *problem) {
    LqProblem *copy = lq_problems_add(
        problems, problem->kind, problem->file, problem->place, "%s",
        copy_texts(problems, problem->message, problem->english.message, problem->editor.message));
    if (problem->repair)
        lq_problem_set_repair(
            copy, "%s",
            copy_texts(problems, problem->repair, problem->english.repair, problem->editor.repair));
    for (guint i = 0; i < problem->ids->len; i++)
        lq_problem_add_id(copy, problem->ids->pdata[i]);
    copy->is_warning = problem->is_warning;
    copy->offers = problem->offers;
}

LqProblem *lq_problem_add_id(LqProblem *problem, const char *id) {
    g_ptr_array_add(problem->ids, g_strdup(id));
    return problem;
}

LqProblem *lq_problem_set_repair(LqProblem *problem, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    clear_repair(problem);
    problem->repair = format_wording(problem->list, TRANSLATED, format, arguments);
    problem->english.repair = format_wording(problem->list, ENGLISH, format, arguments);
    problem->editor.repair = format_wording(problem->list, EDITOR, format, arguments);
    va_end(arguments);
    return problem;
}

LqProblem *lq_problem_set_editor_repair(LqProblem *problem, const char *repair) {
    g_free(problem->editor.repair);
    problem->editor.repair = g_strdup(repair);
    return problem;
}

LqProblem *lq_problem_make_warning(LqProblem *problem) {
    problem->is_warning = TRUE;
    return problem;
}

guint lq_problems_count(const LqProblems *problems) {
    return problems->kept->len;
}

const LqProblem *lq_problems_get(const LqProblems *problems, guint index) {
    g_return_val_if_fail(index < problems->kept->len, NULL);
    return problems->kept->pdata[index];
}

guint lq_problems_count_errors(const LqProblems *problems) {
    guint count = count_errors_not_kept(problems);
    for (guint i = 0; i < problems->kept->len; i++)
        count += !((const LqProblem *)problems->kept->pdata[i])->is_warning;
    return count;
}

LqErrorCode lq_problems_get_code(const LqProblems *problems) {
    guint unsupported = 0;
    LQ_EACH_POINTER (const LqProblem, problem, problems->kept)
        unsupported += !problem->is_warning && problem->kind == LQ_PROBLEM_UNSUPPORTED;
    return unsupported > 0 && unsupported == lq_problems_count_errors(problems)
               ? LQ_ERROR_UNSUPPORTED
               : LQ_ERROR_INVALID;
}

const char *lq_problem_kind_get_name(LqProblemKind kind) {
    static const char *const names[] = {
        [LQ_PROBLEM_UNREADABLE] = "unreadable",
        [LQ_PROBLEM_SYNTAX] = "syntax",
        [LQ_PROBLEM_VERSION] = "version",
        [LQ_PROBLEM_UNKNOWN_MEMBER] = "unknown-member",
        [LQ_PROBLEM_WRONG_TYPE] = "wrong-type",
        [LQ_PROBLEM_BAD_VALUE] = "bad-value",
        [LQ_PROBLEM_REPEATED] = "repeated",
        [LQ_PROBLEM_MISSING_TARGET] = "missing-target",
        [LQ_PROBLEM_BAD_REFERENCE] = "bad-reference",
        [LQ_PROBLEM_BAD_CHANNEL] = "bad-channel",
        [LQ_PROBLEM_CONFLICT] = "conflict",
        [LQ_PROBLEM_NO_VIEW] = "no-view",
        [LQ_PROBLEM_CYCLE] = "cycle",
        [LQ_PROBLEM_REPEATED_POINT] = "repeated-point",
        [LQ_PROBLEM_CUSP] = "cusp",
        [LQ_PROBLEM_VERTICAL_TANGENT] = "vertical-tangent",
        [LQ_PROBLEM_LIMIT] = "limit",
        [LQ_PROBLEM_UNSUPPORTED] = "unsupported",
        [LQ_PROBLEM_CONVERTED] = "converted",
        [LQ_PROBLEM_CLEARANCE] = "clearance",
    };
    return names[kind];
}

static const char *get_full_stop(const char *sentence) {
    return g_str_has_suffix(sentence, ".") || g_str_has_suffix(sentence, "?") ? "" : ".";
}

char *lq_join_sentences(const char *first, const char *second) {
    return g_strconcat(first, get_full_stop(first), second ? " " : NULL, second,
                       second ? get_full_stop(second) : NULL, NULL);
}

char *lq_problem_format(const LqProblem *problem) {
    GString *text = g_string_new(NULL);
    if (problem->file)
        g_string_append_printf(text, "%s: ", problem->file);
    if (problem->place && *problem->place)
        g_string_append_printf(text, "%s: ", problem->place);
    if (problem->is_warning)
        g_string_append(text, _("warning: "));
    g_autofree char *sentences = lq_join_sentences(problem->message, problem->repair);
    g_string_append(text, sentences);
    /* Ids and paths are users' text, which must not send escape codes to a terminal or start a
     * line. */
    for (char *c = text->str; *c; c++)
        if (g_ascii_iscntrl(*c))
            *c = ' ';
    return g_string_free(text, FALSE);
}

char *lq_problem_format_english(const LqProblem *problem) {
    LQ_USE_LANGUAGE(LQ_ENGLISH);
    LqProblem english = *problem;
    english.message = problem->english.message;
    english.repair = problem->english.repair;
    return lq_problem_format(&english);
}

char *lq_problems_format(const LqProblems *problems) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < problems->kept->len; i++) {
        g_autofree char *line = lq_problem_format(problems->kept->pdata[i]);
        g_string_append_printf(text, "%s\n", line);
    }
    guint more = count_errors_not_kept(problems);
    if (more > 0)
        g_string_append_printf(
            text,
            g_dngettext(GETTEXT_PACKAGE, "And %u more error.\n", "And %u more errors.\n", more),
            more);
    return g_string_free(text, FALSE);
}
