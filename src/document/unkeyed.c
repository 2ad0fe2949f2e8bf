/* Dropping what is not keyed, and having it back. */
#include "document-private.h"

static LqRatio get_timebase(LqPosing *self) {
    return (LqRatio){lq_plan_get_sequence(lq_transport_get_plan(self->transport))->ticks_per_second,
                     1};
}

static gboolean is_empty(const LqUnkeyed *unkeyed) {
    return !unkeyed->camera && unkeyed->values->len == 0;
}

static void clear(LqUnkeyed *unkeyed) {
    unkeyed->camera = NULL;
    g_array_set_size(unkeyed->values, 0);
}

static void copy(LqUnkeyed *to, const LqUnkeyed *from) {
    GArray *values = g_array_set_size(to->values, 0);
    *to = *from;
    to->values = g_array_append_vals(values, from->values->data, from->values->len);
}

void lq_posing_note_context(LqPosing *self) {
    self->unkeyed.binding = g_intern_string(lq_selection_get_binding(self->selection));
    self->unkeyed.node = lq_selection_get_node(self->selection);
    self->unkeyed.seconds = lq_time_from_tick(0);
    lq_time_scale(lq_transport_get_time(self->transport), lq_ratio_invert(get_timebase(self)),
                  &self->unkeyed.seconds);
    self->offers_dropped = FALSE;
}

gboolean lq_posing_has_unkeyed(LqPosing *self) {
    return !is_empty(&self->unkeyed);
}

void lq_posing_forget_unkeyed(LqPosing *self) {
    clear(&self->unkeyed);
}

void lq_posing_set_aside(LqPosing *self, gboolean offers) {
    if (is_empty(&self->unkeyed))
        return;
    copy(&self->dropped, &self->unkeyed);
    clear(&self->unkeyed);
    self->offers_dropped = offers;
}

void lq_posing_drop_unkeyed(LqPosing *self) {
    if (is_empty(&self->unkeyed))
        return;
    lq_posing_set_aside(self, FALSE);
    lq_posing_update(self);
}

/* Its camera and its object must still be there. */
gboolean lq_posing_can_restore(LqPosing *self) {
    const LqUnkeyed *dropped = &self->dropped;
    const LqPlan *plan = lq_transport_get_plan(self->transport);
    gboolean has_object = dropped->binding ? lq_plan_find_binding(plan, dropped->binding) != NULL
                                           : dropped->node < lq_plan_get_world(plan)->nodes.count;
    return !is_empty(dropped) &&
           (!dropped->camera || lq_plan_find_binding(plan, dropped->camera)) &&
           (dropped->values->len == 0 || has_object);
}

gboolean lq_posing_offers_restore(LqPosing *self, LqTime *time) {
    return self->offers_dropped && lq_posing_can_restore(self) &&
           lq_time_scale(self->dropped.seconds, get_timebase(self), time);
}

void lq_posing_dismiss_offer(LqPosing *self) {
    self->offers_dropped = FALSE;
    g_signal_emit_by_name(self, "changed");
}

/* Whatever is unkeyed now takes its place, so restoring twice goes back. */
void lq_posing_restore(LqPosing *self) {
    LqTime time;
    if (!lq_posing_can_restore(self) ||
        !lq_time_scale(self->dropped.seconds, get_timebase(self), &time))
        return;
    LqUnkeyed restored = {.values = g_array_new(FALSE, FALSE, sizeof(LqUnkeyedValue))};
    copy(&restored, &self->dropped);
    clear(&self->dropped);
    lq_posing_set_aside(self, FALSE);
    lq_transport_set_playing(self->transport, FALSE);
    lq_transport_set_time(self->transport, time);
    if (restored.values->len > 0 && restored.binding)
        lq_selection_set_binding(self->selection, restored.binding);
    else if (restored.values->len > 0)
        lq_selection_set_node(self->selection, restored.node);
    if (restored.camera) {
        lq_posing_set_detached(self, FALSE);
        self->pinned = restored.camera;
    }
    copy(&self->unkeyed, &restored);
    g_array_unref(restored.values);
    lq_posing_update(self);
}
