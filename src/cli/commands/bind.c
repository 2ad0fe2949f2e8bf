/* luseq bind: adds a camera, or binds an id to an object or node of the World. */
#include "edit-file.h"
#include "edit/commands.h"
#include "edit/draft.h"
#include "eval/labels.h"

typedef struct {
    const char *id;
    const char *target, *at;
} BindFlags;

/* A node of a model has no id, so it is told apart by its place in the World, as in "#12". */
static guint find_node(const LqWorld *world, const char *name, LqProblems *problems) {
    g_autoptr(LqScratch) scratch = lq_scratch_new();
    LqNamed *nodes = lq_scratch_keep(scratch, g_new(LqNamed, world->nodes.count + 1));
    for (guint i = 0; i < world->nodes.count; i++) {
        const LqNode *node = &world->nodes.items[i];
        nodes[i] = (LqNamed){
            node->id ? node->id : lq_scratch_keep(scratch, g_strdup_printf("#%u", i)), node->name};
    }
    return lq_resolve_name(nodes, world->nodes.count, _("object or node"), name, problems);
}

static LqSequence *add_camera(const LqProject *project, const BindFlags *options,
                              LqProblems *problems) {
    LqTime time;
    if (!lq_cli_read_time(project->sequence, options->at, &time, problems))
        return NULL;
    g_autoptr(LqFrame) frame = lq_frame_new(project->plan);
    const LqShot *shot = lq_frame_sample(frame, time) ? lq_frame_get_shot(frame) : NULL;
    LqView view = shot ? shot->view : (LqView){{0}, LQ_QUAT_IDENTITY, lq_default_lens};
    /* A time past the range adds no cut. */
    g_autoptr(LqSequence) result =
        lq_edit_add_camera(project->sequence, project->scene->world, options->id, &view,
                           lq_time_from_tick(project->sequence->range.end), problems);
    if (!result || !options->at)
        return g_steal_pointer(&result);
    return lq_edit_add_cut(result, options->id, NULL, time, problems);
}

static LqSequence *add_binding(const LqProject *project, gpointer data, LqProblems *problems) {
    const BindFlags *options = data;
    if (!options->target)
        return add_camera(project, options, problems);
    guint node = find_node(project->scene->world, options->target, problems);
    return node == LQ_NONE ? NULL
                           : lq_edit_bind(project->sequence, project->scene->world, node,
                                          options->id, problems);
}

static int run(char **argv) {
    const char *target = NULL, *at = NULL;
    const GOptionEntry entries[] = {
        LQ_TEXT_OPTION("to", &target,
                       N_("Bind this object or glTF node, by name or UUID (add a camera)"),
                       N_("NAME")),
        LQ_TEXT_OPTION("at", &at,
                       N_("Cut to the new camera at this time, starting from the view there"),
                       N_("TIME")),
        {0},
    };
    char **operands = lq_cli_parse(argv, entries, 2);
    if (target && at)
        lq_cli_usage_error(_("--at is for a new camera, not for --to"));
    return lq_cli_edit(operands[0], NULL, add_binding, &(BindFlags){operands[1], target, at});
}

const LqCommand lq_command_bind = {
    "bind",
    N_("SEQ ID"),
    N_("Add a camera, or bind an id to an object or node of the World"),
    N_("luseq bind tour.luseq.json close --at 48\n"
       "luseq bind tour.luseq.json door --to Door"),
    run,
};
