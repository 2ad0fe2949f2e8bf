#include "subject.h"

#include "document-private.h"
#include "edit/additions.h"
#include "edit/attach.h"
#include "edit/commands.h"
#include "edit/draft.h"
#include "edit/rails.h"
#include "edit/references.h"
#include "eval/labels.h"

#include <glib/gi18n.h>

/* A new rail passes through this many positions of the motion that it takes over. */
#define RAIL_POINTS 5

static const char *get_viewed_camera(LqDocument *document) {
    const LqPlanBinding *pinned = lq_posing_get_pinned(document->posing);
    const LqShot *shot = lq_frame_get_shot(lq_transport_get_frame(document->transport));
    return pinned ? pinned->id : shot ? shot->camera->id : NULL;
}

const char *lq_subject_get_binding(LqDocument *document) {
    return lq_selection_has_object(document->selection)
               ? lq_selection_get_binding(document->selection)
               : get_viewed_camera(document);
}

gboolean lq_subject_exists(LqDocument *document) {
    return lq_selection_has_object(document->selection) || get_viewed_camera(document);
}

const LqNode *lq_subject_get_node(LqDocument *document) {
    const char *binding = lq_subject_get_binding(document);
    return binding ? lq_plan_find_node(lq_document_get_plan(document), binding)
                   : lq_selection_get_world_node(document->selection);
}

/* A revision in which the subject and a target are bound, sampled at the playhead. After a refusal
 * `revision` is NULL. */
typedef struct {
    LqDocument *document;
    LqProblems *problems;
    LqSequence *revision;
    LqFrame *frame;
    const LqPlanBinding *subject, *target;
} Edit;

static char *bind_target(Edit *edit, const LqTarget *target) {
    const LqPlan *plan = lq_document_get_plan(edit->document);
    if (target->binding)
        return g_strdup(target->binding);
    LQ_EACH (each, edit->revision->bindings) {
        const LqPlanBinding *resolved = lq_plan_find_binding(plan, (*each)->id);
        if (resolved ? resolved->node == target->node
                     : target->node == lq_selection_get_node(edit->document->selection))
            return g_strdup((*each)->id);
    }
    const char *name = lq_plan_get_world(plan)->nodes.items[target->node].name;
    char *id = lq_sequence_make_id(edit->revision, LQ_PART_BINDING, name ? name : "object");
    lq_edit_advance(&edit->revision, lq_edit_bind(edit->revision, lq_plan_get_world(plan),
                                                  target->node, id, edit->problems));
    return id;
}

static const LqPlanBinding *require(Edit *edit, const char *id) {
    const LqPlanBinding *found = lq_plan_find_binding(lq_frame_get_plan(edit->frame), id);
    if (edit->revision && (!found || !lq_sequence_find(edit->revision, LQ_PART_BINDING, id)))
        lq_edit_advance(&edit->revision,
                        lq_edit_refuse(edit->problems, LQ_PROBLEM_BAD_REFERENCE, id,
                                       found ? _("Enter that to change it") : _("Rebind it"),
                                       found ? _("“%s” belongs to a sub-sequence")
                                             : _("“%s” has lost its object"),
                                       lq_name_part(edit->problems, LQ_PART_BINDING, id)));
    return found;
}

/* `subject` NULL is the selection. `target` may be NULL. */
static Edit begin(LqDocument *document, const char *subject, const LqTarget *target) {
    const LqSequence *accepted = lq_document_get_accepted(document);
    Edit edit = {document, lq_problems_new()};
    g_autofree char *id = g_strdup(subject);
    edit.revision = id ? lq_sequence_ref(accepted)
                       : lq_selection_bind(document->selection, accepted, &id, edit.problems);
    g_autofree char *other = edit.revision && target ? bind_target(&edit, target) : NULL;
    if (!edit.revision)
        return edit;
    g_autoptr(LqProblems) ignored = lq_problems_new();
    g_autoptr(LqPlan) plan =
        lq_plan_prepare_preview(lq_document_get_scene(document)->world, edit.revision, ignored);
    edit.frame = lq_frame_new(plan);
    lq_frame_sample(edit.frame, lq_transport_get_time(document->transport));
    edit.subject = require(&edit, id);
    edit.target = other ? require(&edit, other) : NULL;
    return edit;
}

static gboolean finish(Edit *edit, const char *name) {
    gboolean is_done = lq_document_commit(edit->document, name, edit->revision, edit->problems);
    g_clear_pointer(&edit->frame, lq_frame_free);
    lq_problems_free(edit->problems);
    return is_done;
}

gboolean lq_subject_add_track(LqDocument *document, const char *channel) {
    Edit edit = begin(document, lq_subject_get_binding(document), NULL);
    if (edit.revision && edit.subject)
        lq_edit_advance(&edit.revision,
                        lq_edit_add_track(edit.revision, edit.subject->id, channel, edit.problems));
    return finish(&edit, _("Add Track"));
}

/* Rails */

static LqTransform sample_local_pose(const Edit *edit, LqTick scene) {
    LqValue position, rotation;
    lq_frame_sample_segment(edit->frame,
                            lq_plan_get_time_map(lq_frame_get_plan(edit->frame))->items,
                            lq_time_from_tick(scene));
    lq_frame_get_value(edit->frame, edit->subject, LQ_PATH_OF(TRANSLATION), &position);
    lq_frame_get_value(edit->frame, edit->subject, LQ_PATH_OF(ROTATION), &rotation);
    return (LqTransform){position.vec3, rotation.quat};
}

/* A gentle, level bend ahead of the subject, scaled to the scene. */
static guint place_points_ahead(const Edit *edit, LqTick scene, double heading, LqVec3 *points) {
    static const LqVec3 bend[] = {{0, 0, 0}, {0, 0, -1}, {0.2, 0, -2}};
    LqTransform pose = sample_local_pose(edit, scene);
    LqBox bounds = lq_scene_get_bounds(lq_document_get_scene(edit->document), edit->frame, LQ_NONE);
    LqMat4 parent = lq_frame_get_parent_matrix(edit->frame, edit->subject, LQ_NONE);
    double unit = cbrt(fabs(lq_mat4_determinant(&parent)));
    double step = (lq_box_is_empty(bounds) ? 2 : MAX(lq_box_get_radius(bounds) / 6, 1e-3)) /
                  (unit > 0 ? unit : 1);
    LqQuat ahead = lq_quat_from_euler((LqVec3){0, lq_quat_to_euler(pose.rotation).y + heading, 0});
    for (guint i = 0; i < G_N_ELEMENTS(bend); i++)
        points[i] =
            lq_vec3_add(pose.translation, lq_quat_rotate(ahead, lq_vec3_scale(bend[i], step)));
    return G_N_ELEMENTS(bend);
}

/* Leaves out where it stands still. */
static guint trace_motion(const Edit *edit, LqRange scene, LqVec3 *points) {
    guint count = 0;
    for (guint i = 0; i < RAIL_POINTS; i++) {
        LqTick tick = i == RAIL_POINTS - 1
                          ? scene.end
                          : scene.start + (scene.end - scene.start) / (RAIL_POINTS - 1) * i;
        points[count] = sample_local_pose(edit, tick).translation;
        count += count == 0 || lq_vec3_distance(points[count], points[count - 1]) > 1e-6;
    }
    return count;
}

gboolean lq_subject_add_rail(LqDocument *document, LqRange scene) {
    Edit edit = begin(document, lq_subject_get_binding(document), NULL);
    if (edit.revision) {
        double heading = lq_node_get_heading(lq_subject_get_node(document));
        LqVec3 points[RAIL_POINTS];
        guint count = trace_motion(&edit, scene, points);
        if (count < 2)
            count = place_points_ahead(&edit, scene.start, heading, points);
        lq_edit_advance(&edit.revision, lq_edit_add_rail(edit.revision, edit.subject->id, points,
                                                         count, scene, heading, edit.problems));
    }
    return finish(&edit, _("Add Rail"));
}

/* Targets */

static void add_aim(Edit *edit, const char *channel, const LqVec3 *point) {
    if (!edit->revision || !edit->subject || !edit->target)
        return;
    LqMat4 world = lq_frame_get_world_matrix(edit->frame, edit->target);
    LqVec3 offset = point ? lq_quat_rotate(lq_quat_conjugate(lq_mat4_get_rotation(&world)),
                                           lq_vec3_sub(*point, lq_mat4_get_column(&world, 3)))
                          : (LqVec3){0};
    lq_edit_advance(&edit->revision, lq_edit_add_aim(lq_frame_get_plan(edit->frame), edit->revision,
                                                     edit->subject->id, channel, edit->target->id,
                                                     point ? &offset : NULL, edit->problems));
}

gboolean lq_subject_aim(LqDocument *document, LqTarget target) {
    Edit edit = begin(document, lq_subject_get_binding(document), &target);
    add_aim(&edit, LQ_PATH_OF(ROTATION), target.point);
    return finish(&edit, _("Aim"));
}

gboolean lq_subject_attach(LqDocument *document, const LqTarget *parent) {
    Edit edit = begin(document, lq_subject_get_binding(document), parent);
    if (edit.revision && edit.subject)
        lq_edit_advance(&edit.revision,
                        lq_edit_attach(edit.frame, edit.subject->id,
                                       edit.target ? edit.target->id : NULL, NULL, edit.problems));
    return finish(&edit, parent ? _("Attach") : _("Detach"));
}

static Edit begin_focus(LqDocument *document, const LqTarget *target) {
    const LqPlanBinding *selected = lq_plan_find_binding(
        lq_document_get_plan(document), lq_selection_get_binding(document->selection));
    Edit edit =
        begin(document,
              selected && selected->is_camera ? selected->id : get_viewed_camera(document), target);
    LqValue on = lq_value_from_flag(TRUE);
    if (edit.revision && edit.subject)
        lq_edit_advance(&edit.revision,
                        lq_edit_set_base(edit.revision, edit.subject->id,
                                         LQ_PATH_OF(DEPTH_OF_FIELD), &on, edit.problems));
    return edit;
}

/* It takes the place of a focus that follows a target. */
static LqSequence *set_focus(const Edit *edit, LqValue distance) {
    const char *camera = edit->subject->id, *channel = LQ_PATH_OF(FOCUS_DISTANCE);
    const LqTrack *track = lq_sequence_find_track_for(edit->revision, camera, channel);
    LqLane lane;
    if (track && !track->muted && track->keys.count > 0)
        return lq_keying_put_key(edit->document, edit->revision, camera, channel,
                                 lq_transport_get_scene_time(edit->document->transport), distance,
                                 edit->problems);
    if (track && track->aim &&
        !lq_lane_find_editable(edit->revision, track->id, &lane, edit->problems))
        return NULL;
    g_autoptr(LqSequence) fixed =
        track && track->aim ? lq_sequence_without(edit->revision, LQ_PART_TRACK, track->id)
                            : lq_sequence_ref(edit->revision);
    return lq_edit_set_base(fixed, camera, channel, &distance, edit->problems);
}

gboolean lq_subject_focus_at(LqDocument *document, LqVec3 point) {
    Edit edit = begin_focus(document, NULL);
    if (edit.revision && edit.subject) {
        const LqView *flown = lq_posing_get_pose(document->posing);
        LqView view = flown ? *flown : lq_frame_get_camera_view(edit.frame, edit.subject);
        double depth =
            lq_vec3_dot(lq_vec3_sub(point, view.translation), lq_view_get_forward(&view));
        lq_edit_advance(&edit.revision,
                        depth > 0 ? set_focus(&edit, lq_value_from_number(depth))
                                  : lq_edit_refuse(edit.problems, LQ_PROBLEM_BAD_VALUE, NULL, NULL,
                                                   _("That point is behind the camera")));
    }
    return finish(&edit, _("Focus"));
}

gboolean lq_subject_keep_focus(LqDocument *document, LqTarget target) {
    Edit edit = begin_focus(document, &target);
    add_aim(&edit, LQ_PATH_OF(FOCUS_DISTANCE), target.point);
    return finish(&edit, _("Keep in Focus"));
}

LqSequence *lq_subject_remove_part(const LqSequence *sequence, LqDocument *document,
                                   LqPartKind kind, const char *id, LqProblems *problems) {
    g_autoptr(LqSequence) released =
        kind == LQ_PART_BINDING
            ? lq_edit_detach_children(sequence, lq_document_get_scene(document)->world, id,
                                      lq_transport_get_time(document->transport), problems)
            : lq_sequence_ref(sequence);
    return released ? lq_edit_remove(released, kind, id, problems) : NULL;
}
