#include "point-edits.h"

#include "edit/draft.h"
#include "edit/keys.h"

static void set_position(LqKey *key, const LqLane *lane, gconstpointer position) {
    key->value = lq_value_from_vec3(*(const LqVec3 *)position);
}

LqSequence *lq_edit_place_key(const LqSequence *sequence, LqKeyRef key, LqVec3 position,
                              LqProblems *problems) {
    return lq_edit_change_keys(sequence, (LqKeyRefs){&key, 1}, set_position, &position, problems);
}

/* Takes `removed` points out at the index, and puts `added` there unless it is NULL. */
static LqSequence *splice(const LqSequence *sequence, const char *id, guint index, guint removed,
                          const LqVec3 *added, LqProblems *problems) {
    const LqPath *path = lq_edit_require(sequence, LQ_PART_PATH, id, problems);
    if (!path)
        return NULL;
    if (index + removed > path->points.count)
        return lq_edit_refuse(problems, LQ_PROBLEM_BAD_REFERENCE, id, NULL,
                              _("Path \"%s\" has no point %u"), id, index + 1);
    if (!added && path->points.count <= 2)
        return lq_edit_refuse(problems, LQ_PROBLEM_BAD_VALUE, id,
                              _("Add another point first, or remove the rail"),
                              _("Path \"%s\" needs at least two points"), id);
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

LqSequence *lq_edit_place_point(const LqSequence *sequence, const char *path, guint index,
                                LqVec3 position, LqProblems *problems) {
    return splice(sequence, path, index, 1, &position, problems);
}

LqSequence *lq_edit_insert_point(const LqSequence *sequence, const char *path, guint index,
                                 LqVec3 position, LqProblems *problems) {
    return splice(sequence, path, index, 0, &position, problems);
}

LqSequence *lq_edit_remove_point(const LqSequence *sequence, const char *path, guint index,
                                 LqProblems *problems) {
    return splice(sequence, path, index, 1, NULL, problems);
}
