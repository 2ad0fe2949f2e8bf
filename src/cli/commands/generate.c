/* luseq generate: a camera move into a sequence. Each generator's flags come from its table. */
#include "generate.h"
#include "edit-file.h"

#define MAX_PARAMS 32

typedef struct {
    const LqGenerator *generator;
    char **values[MAX_PARAMS];
    const char *out, *id;
    gboolean replaces, is_dry;
} GenerateFlags;

static char *describe_value(const LqGenParam *param) {
    static const char *const kinds[] = {
        [LQ_PARAM_BINDING] = "ID",  [LQ_PARAM_PATH] = "ID",      [LQ_PARAM_TIME] = "TIME",
        [LQ_PARAM_NUMBER] = "N",    [LQ_PARAM_INTEGER] = "N",    [LQ_PARAM_FLAG] = "on|off",
        [LQ_PARAM_POINT] = "X,Y,Z", [LQ_PARAM_TRIPLE] = "X,Y,Z", [LQ_PARAM_POSE] = "POSE",
    };
    return param->choices ? g_strjoinv("|", (char **)param->choices) : g_strdup(kinds[param->kind]);
}

static char *describe_param(const LqGenParam *param) {
    GString *text = g_string_new(_(param->help));
    if (param->unit)
        g_string_append_printf(text, _(", in %s"), _(param->unit));
    if (param->is_list)
        g_string_append(text, _("; repeat the flag for each"));
    g_string_append_printf(text, " (%s)",
                           param->fallback    ? param->fallback
                           : param->automatic ? _(param->automatic)
                                              : _("required"));
    return g_string_free(text, FALSE);
}

/* Returns the sequence's file. */
static const char *parse(char **argv, GenerateFlags *options) {
    const LqGenerator *generator = options->generator;
    g_autoptr(GArray) entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
    for (guint i = 0; generator->params[i]; i++) {
        const LqGenParam *param = generator->params[i];
        GOptionEntry entry =
            LQ_TEXT_OPTION(param->name, &options->values[i], lq_cli_keep(describe_param(param)),
                           lq_cli_keep(describe_value(param)));
        entry.arg = G_OPTION_ARG_STRING_ARRAY;
        g_assert(i < MAX_PARAMS);
        g_array_append_val(entries, entry);
    }
    const GOptionEntry common[] = {
        LQ_TEXT_OPTION("again", &options->id,
                       N_("Regenerate this earlier move, changing only the flags given"), "ID"),
        LQ_SWITCH_OPTION("replace", &options->replaces,
                         N_("Replace an earlier move even if it was edited by hand")),
        LQ_SWITCH_OPTION("dry-run", &options->is_dry,
                         N_("Print what would change, and write nothing")),
        LQ_OUT_OPTION(&options->out, N_("Write this new file instead of SEQ"), N_("FILE")),
    };
    g_array_append_vals(entries, common, G_N_ELEMENTS(common));
    lq_cli_command.usage = g_strconcat("SEQ ", generator->name, NULL);
    lq_cli_command.summary = generator->summary;
    lq_cli_command.examples = g_strdup_printf("luseq generate tour.luseq.json %s %s",
                                              generator->name, generator->example);
    char **operands = lq_cli_parse(argv, (GOptionEntry *)entries->data, 2);
    return operands[g_str_equal(operands[0], generator->name) ? 1 : 0];
}

static LqInvocation *make_invocation(const LqSequence *sequence, const GenerateFlags *options,
                                     LqProblems *problems) {
    const LqGenerator *generator = options->generator;
    g_autoptr(LqInvocation) invocation =
        options->id ? lq_invocation_from_provenance(sequence, options->id, problems)
                    : lq_invocation_new(generator);
    if (!invocation)
        return NULL;
    if (lq_invocation_get_generator(invocation) != generator) {
        lq_problems_add(problems, LQ_PROBLEM_BAD_REFERENCE, NULL, "--again",
                        _("“%s” was made by %s"), options->id,
                        lq_invocation_get_generator(invocation)->name);
        return NULL;
    }
    for (guint i = 0; generator->params[i]; i++) {
        g_autofree char *lines = options->values[i] ? g_strjoinv("\n", options->values[i]) : NULL;
        if (lines)
            lq_invocation_set(invocation, generator->params[i]->name, lines);
    }
    return g_steal_pointer(&invocation);
}

static LqSequence *generate(const LqProject *project, gpointer data, LqProblems *problems) {
    const GenerateFlags *options = data;
    g_autoptr(LqInvocation) invocation = make_invocation(project->sequence, options, problems);
    g_autoptr(LqGenerated) generated =
        invocation ? lq_generate(project->scene, project->sequence, invocation, NULL, problems)
                   : NULL;
    if (!generated)
        return NULL;
    for (guint i = 0; i < generated->edited->len && !options->replaces; i++)
        lq_problem_set_repair(lq_problems_add(problems, LQ_PROBLEM_CONFLICT, NULL, NULL,
                                              _("“%s” was edited after it was generated"),
                                              (const char *)generated->edited->pdata[i]),
                              _("Give --replace to discard those edits."));
    if (lq_problems_count_errors(problems) > 0)
        return NULL;
    g_autofree char *description = lq_generated_describe(generated);
    lq_cli_print("%s: %s", generated->provenance->id, description);
    return options->is_dry ? NULL : lq_sequence_ref(generated->sequence);
}

/* Which flags there are depends on the generator, so its name is looked for first. */
static const LqGenerator *find_generator(char **argv) {
    for (int i = 1; argv[i]; i++) {
        gboolean is_value =
            i > 1 && *argv[i - 1] == '-' && !strchr(argv[i - 1], '=') &&
            !g_strv_contains((const char *[]){"--replace", "--dry-run", "--help", NULL},
                             argv[i - 1]);
        if (!is_value && lq_generator_find(argv[i]))
            return lq_generator_find(argv[i]);
    }
    return NULL;
}

G_NORETURN static void list_generators(char **argv) {
    g_autoptr(GString) list = g_string_new(_(lq_cli_command.summary));
    g_string_append(list,
                    _("\n\nGenerators (`luseq generate NAME --help` lists the flags of one):"));
    for (const LqGenerator *const *generator = lq_generators; *generator; generator++)
        g_string_append_printf(list, "\n  %-11s %s", (*generator)->name, _((*generator)->summary));
    lq_cli_command.summary = list->str;
    if (g_strv_length(argv) == 2 &&
        g_strv_contains((const char *[]){"--help", "-h", NULL}, argv[1]))
        lq_cli_parse(argv, NULL, 0);
    lq_cli_usage_error(_("name a generator%s"), strchr(list->str, '\n'));
}

static int run(char **argv) {
    GenerateFlags options = {find_generator(argv)};
    if (!options.generator)
        list_generators(argv);
    const char *file = parse(argv, &options);
    return lq_cli_edit(file, options.out, generate, &options);
}

const LqCommand lq_command_generate = {
    "generate",
    N_("SEQ GENERATOR"),
    N_("Write a camera move into a sequence, as ordinary tracks"),
    N_("luseq generate tour.luseq.json orbit --center 0,1,0 --radius 5\n"
       "luseq generate tour.luseq.json route --from 0,1.6,8 --to 0,1.6,-9 --clearance 0.3\n"
       "luseq generate tour.luseq.json shake --seed 7"),
    run,
};
