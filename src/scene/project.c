#include "project.h"

#include "model/sequence-file.h"

void lq_project_clear(LqProject *project) {
    g_clear_pointer(&project->plan, lq_plan_unref);
    g_clear_pointer(&project->scene, lq_scene_unref);
    g_clear_pointer(&project->sequence, lq_sequence_unref);
}

static void check_world_id(const LqSequence *sequence, const LqScene *scene, LqProblems *problems) {
    const char *wanted = sequence->world.id, *found = scene->world->id;
    if (!wanted || (found && lq_id_equal(wanted, found)))
        return;
    LqProblem *problem =
        lq_problems_add(problems, LQ_PROBLEM_BAD_REFERENCE, sequence->file, "world.id",
                        _("the sequence needs the World with the id \"%s\", but %s is %s"), wanted,
                        scene->path, found ? found : _("a glTF, with no id"));
    lq_problem_set_repair(lq_problem_add_id(problem, wanted),
                          _("Name the right file, or remove \"id\" to accept any World."));
}

/* What is wrong with a sequence whose World could not be read, apart from its targets. */
static void check_without_world(const LqSequence *sequence, LqProblems *problems) {
    g_autoptr(LqProblems) all = lq_problems_new();
    guint known = lq_problems_count(problems);
    for (guint i = 0; i < known; i++)
        lq_problems_add_copy(all, lq_problems_get(problems, i));
    g_autoptr(LqWorld) empty = lq_world_new(&(LqWorld){0});
    g_autoptr(LqPlan) plan = lq_plan_prepare(empty, sequence, &lq_default_limits, all);
    for (guint i = known; i < lq_problems_count(all); i++)
        if (lq_problems_get(all, i)->kind != LQ_PROBLEM_MISSING_TARGET)
            lq_problems_add_copy(problems, lq_problems_get(all, i));
}

gboolean lq_project_load(LqProject *project, LqSource *source, const char *path,
                         const char *world_path, GCancellable *cancellable, LqProblems *problems) {
    guint errors = lq_problems_count_errors(problems);
    g_autoptr(LqSequence) sequence = lq_sequence_load(source, path, problems);
    return sequence && lq_project_load_world(project, source, sequence,
                                             lq_problems_count_errors(problems) == errors,
                                             world_path, cancellable, problems);
}

gboolean lq_project_load_world(LqProject *project, LqSource *source, const LqSequence *sequence,
                               gboolean was_read, const char *world_path, GCancellable *cancellable,
                               LqProblems *problems) {
    if (was_read)
        project->sequence = lq_sequence_ref(sequence);
    const char *named = sequence->world.path ? sequence->world.path : "";
    g_autofree char *world =
        world_path ? g_strdup(world_path) : lq_path_resolve(sequence->file, named);
    if (world_path || *named || was_read)
        project->scene = lq_scene_load(source, world, cancellable, problems);
    if (g_cancellable_is_cancelled(cancellable))
        return FALSE;
    if (!project->scene) {
        check_without_world(sequence, problems);
        return FALSE;
    }
    check_world_id(sequence, project->scene, problems);
    project->plan = lq_plan_prepare(project->scene->world, sequence, &lq_default_limits, problems);
    return project->plan != NULL;
}
