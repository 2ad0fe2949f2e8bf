#include "point-edits.h"

#include "edit/commands.h"
#include "edit/draft.h"
#include "edit/keys.h"
#include "eval/messages.h"

/* Takes `removed` points out of the path, and puts `added` there unless it is NULL. */
static LqSequence *splice(const LqSequence *sequence, LqControlPointId id, guint removed,
                          const LqVec3 *added, LqProblems *problems) {
    const LqPath *path = lq_edit_require(sequence, LQ_PART_PATH, id.owner, problems);
    if (!path)
        return NULL;
    guint index = (guint)id.place;
    const char *name = lq_name_part(problems, LQ_PART_PATH, id.owner);
    if (index + removed > path->points.count)
        return lq_edit_refuse(problems, LQ_PROBLEM_BAD_REFERENCE, id.owner, NULL,
                              _("Path \"%s\" has no point %u"), name, index + 1);
    if (!added && path->points.count <= 2)
        return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, id.owner,
                              _("Add another point first, or remove the rail"),
                              _("Path \"%s\" needs at least two points"), name);
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(LqVec3));
    g_array_append_vals(points, path->points.items, path->points.count);
    g_array_remove_range(points, index, removed);
    if (added)
        g_array_insert_vals(points, index, added, 1);
    LqPath draft = *path;
    draft.points.items = &g_array_index(points, LqVec3, 0);
    draft.points.count = points->len;
    return lq_sequence_with(sequence, LQ_PART_PATH, &draft);
}

static void set_position(LqKey *key, const LqLane *lane, gconstpointer position) {
    key->value = lq_value_from_vec3(*(const LqVec3 *)position);
}

LqSequence *lq_control_point_move(const LqSequence *sequence, LqControlPointId id, LqVec3 position,
                                  LqProblems *problems) {
    LqKeyRefs key = {&(LqKeyRef){id.owner, id.place}, 1};
    return id.is_key ? lq_edit_change_keys(sequence, key, set_position, &position, problems)
                     : splice(sequence, id, 1, &position, problems);
}

LqSequence *lq_control_point_insert(const LqSequence *sequence, LqControlPointId id,
                                    LqVec3 position, LqProblems *problems) {
    return splice(sequence, id, 0, &position, problems);
}

LqSequence *lq_control_point_remove(const LqSequence *sequence, LqControlPointId id,
                                    LqProblems *problems) {
    LqKeyRefs key = {&(LqKeyRef){id.owner, id.place}, 1};
    return id.is_key ? lq_edit_delete_keys(sequence, key, problems)
                     : splice(sequence, id, 1, NULL, problems);
}
