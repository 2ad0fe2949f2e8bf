/* luseq clip: plays one of a model's animations, or lists them. */
#include "cli.h"

#include "edit-file.h"
#include "edit/clips.h"
#include "edit/draft.h"
#include "edit/timebase.h"
#include "eval/labels.h"
#include "options/parse.h"

#include <glib/gi18n-lib.h>

typedef struct {
    const char *object, *animation, *at, *length, *speed;
    gboolean reverses;
} ClipFlags;

/* A model is known by its binding, or else by its object. LQ_NONE with a problem. */
static guint find_model(const LqProject *project, const char *text, LqProblems *problems) {
    const LqWorld *world = project->scene->world;
    const LqPlanBinding *binding = lq_plan_find_binding(project->plan, text);
    guint bound = binding ? lq_world_find_model(world, binding->node) : LQ_NONE;
    if (bound != LQ_NONE)
        return bound;
    g_autofree LqNamed *choices = g_new(LqNamed, world->models.count + 1);
    g_autofree guint *models = g_new(guint, world->models.count + 1);
    guint count = 0;
    for (guint model = 0; model < world->models.count; model++) {
        guint root = lq_world_get_model_root(world, model);
        if (world->models.items[model].animations.count == 0 || root == LQ_NONE)
            continue;
        const LqNode *node = &world->nodes.items[root];
        choices[count] = (LqNamed){node->id ? node->id : "model", node->name};
        models[count++] = model;
    }
    if (count > 0 && text) {
        guint index = lq_resolve_name(choices, count, _("animated model"), text, problems);
        return index < count ? models[index] : LQ_NONE;
    }
    if (count != 1)
        lq_edit_refuse(problems, LQ_PROBLEM_MISSING_TARGET, NULL,
                       count > 0 ? _("Choose one with --object") : NULL,
                       _("The World has %u models with animations"), count);
    return count == 1 ? models[0] : LQ_NONE;
}

static const LqAnimation *find_animation(const LqWorld *world, guint model, const char *text,
                                         LqProblems *problems) {
    g_autoptr(LqScratch) scratch = lq_scratch_new();
    const guint *indices = world->models.items[model].animations.items;
    guint count = world->models.items[model].animations.count;
    LqValue wanted = lq_value_from_name(text);
    const LqAnimation *exact = lq_world_find_animation(world, model, &wanted);
    if (exact)
        return exact;
    LqNamed *choices = lq_scratch_keep(scratch, g_new(LqNamed, count + 1));
    for (guint i = 0; i < count; i++)
        choices[i] = (LqNamed){lq_scratch_keep(scratch, g_strdup_printf("%u", i)),
                               world->animations.items[indices[i]]->name};
    guint found = lq_resolve_name(choices, count, _("animation"), text, problems);
    return found == LQ_NONE ? NULL : world->animations.items[indices[found]];
}

static LqSequence *add(const LqProject *project, gpointer data, LqProblems *problems) {
    const ClipFlags *flags = data;
    const LqWorld *world = project->scene->world;
    guint model = find_model(project, flags->object, problems);
    const LqAnimation *animation =
        model == LQ_NONE ? NULL : find_animation(world, model, flags->animation, problems);
    g_autoptr(LqSequence) sequence = lq_sequence_ref(project->sequence);
    g_autofree char *binding =
        animation ? lq_edit_bind_model(&sequence, world, model, problems) : NULL;
    LqNewClip clip = {binding,
                      .speed = flags->speed ? lq_cli_get_speed(flags->speed) : LQ_RATIO_ONE,
                      flags->reverses};
    LqTime length;
    if (!binding || !lq_cli_read_time(sequence, flags->at, &clip.start, problems) ||
        (flags->length && !lq_cli_read_duration(sequence, flags->length, &length, problems)))
        return NULL;
    clip.animation = lq_world_name_animation(world, model, animation);
    clip.start = lq_sequence_get_scene_time(sequence, clip.start);
    clip.length = flags->length ? &length : NULL;
    return lq_edit_add_clip(sequence, world, &clip, problems);
}

static int list(const char *file, const char *object) {
    g_autoptr(LqProblems) problems = lq_problems_new(), loading = lq_problems_new();
    g_auto(LqProject) project = {0};
    lq_cli_load_project(&project, file, NULL, NULL, loading);
    if (!project.sequence || !project.scene)
        return lq_cli_report_problems(loading);
    /* A clip that names the wrong animation is a reason to ask for this list. */
    const LqWorld *world = project.scene->world;
    if (!project.plan)
        project.plan = lq_plan_prepare_preview(world, project.sequence, loading);
    guint model = find_model(&project, object, problems);
    if (model != LQ_NONE)
        LQ_EACH (index, world->models.items[model].animations) {
            const LqAnimation *each = world->animations.items[*index];
            lq_cli_print("%3u  %7.3f s  %s", each->index, lq_animation_get_seconds(each),
                         each->name ? each->name : "");
        }
    return lq_cli_report_problems(problems);
}

static int run(char **argv) {
    ClipFlags flags = {0};
    const GOptionEntry entries[] = {
        LQ_TEXT_OPTION("animation", &flags.animation,
                       N_("The animation to play. Without this, they are listed"),
                       N_("NAME|INDEX")),
        LQ_TEXT_OPTION("object", &flags.object, N_("The model to animate, if there are several"),
                       N_("NAME")),
        LQ_AT_OPTION(&flags.at),
        LQ_TEXT_OPTION("length", &flags.length, N_("How long it lasts"), N_("TIME")),
        LQ_TEXT_OPTION("speed", &flags.speed, N_("Play it this many times as fast"), N_("RATIO")),
        LQ_SWITCH_OPTION("reverse", &flags.reverses, N_("Play it backward")),
        {0},
    };
    const char *file = *lq_cli_parse(argv, entries, 1);
    if (!flags.animation && (flags.at || flags.length || flags.speed || flags.reverses))
        lq_cli_usage_error(_("--animation NAME is missing"));
    return flags.animation ? lq_cli_edit(file, NULL, add, &flags) : list(file, flags.object);
}

const LqCommand lq_command_clip = {
    "clip",
    N_("SEQ --animation NAME"),
    N_("Play one of a model's animations, or list them"),
    N_("luseq clip tour.luseq.json --object Fox\n"
       "luseq clip tour.luseq.json --object Fox --animation Walk\n"
       "luseq clip tour.luseq.json --object Fox --animation Run --at 2s"),
    run,
};
