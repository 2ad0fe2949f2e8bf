/* The document holds the selected keys, binding and part. The timeline adds a current row, and
 * the items that only it shows, such as a track or a control state. */
#include "subject.h"
#include "timeline-private.h"

GArray *lq_key_array_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(LqKeyRef));
}

GArray *lq_key_array_copy(LqKeyRefs keys) {
    return g_array_append_vals(lq_key_array_new(), keys.items, keys.count);
}

LqKeyRefs lq_key_array_get(const GArray *keys) {
    return keys ? (LqKeyRefs){(const LqKeyRef *)keys->data, keys->len} : (LqKeyRefs){0};
}

void lq_key_array_add_span(GArray *keys, const LqRowLane *lane, LqTick first, LqTick last) {
    LqKeys all = lane->lane.keys;
    if (lq_lane_is_locked(&lane->lane))
        return;
    for (guint i = lq_keys_search(all, first); i < all.count && all.items[i].tick <= last; i++)
        g_array_append_vals(keys, &(LqKeyRef){lane->name, all.items[i].tick}, 1);
}

void lq_key_array_add_film_span(GArray *keys, const LqTimeMap *map, const LqRowLane *lane,
                                LqTick first, LqTick last) {
    LqTime from = lq_time_from_tick(first), to = lq_time_from_tick(last);
    for (const LqTimeSegment *each = lq_time_map_find_end(map, from);
         each <= lq_time_map_find(map, to); each++)
        lq_key_array_add_span(keys, lane,
                              MAX(lq_time_ceil(each->scene.start),
                                  lq_time_ceil(lq_time_segment_to_scene(each, from))),
                              MIN(each->scene.end.whole, lq_time_segment_to_scene(each, to).whole));
}

const LqRow *lq_timeline_get_row(LqTimeline *self) {
    return lq_rows_find(self->rows, self->row);
}

LqKeyRefs lq_timeline_get_keys(LqTimeline *self) {
    return lq_selection_get_keys(self->selection);
}

LqItem lq_timeline_get_subject(LqTimeline *self) {
    LqKeyRefs keys = lq_timeline_get_keys(self);
    if (keys.count > 0)
        return (LqItem){LQ_ITEM_KEY, g_intern_string(keys.items->track), keys.items->tick};
    return lq_item_find(lq_timeline_get_sequence(self), self->item) ? self->item : LQ_NO_ITEM;
}

gboolean lq_timeline_get_subject_time(LqTimeline *self, LqTime *out) {
    LqItem subject = lq_timeline_get_subject(self);
    LqTick tick = subject.at;
    if (subject.kind != LQ_ITEM_KEY &&
        !lq_item_get_edge(lq_timeline_get_sequence(self), subject, LQ_EDGE_WHOLE, &tick))
        return FALSE;
    *out = lq_item_is_film_time(lq_timeline_get_sequence(self), subject)
               ? lq_time_from_tick(tick)
               : lq_timeline_to_film(self, tick);
    return TRUE;
}

static double to_seconds(const LqClock *clock, LqTime time) {
    return lq_time_since(time, clock->origin) / (double)clock->ticks_per_second;
}

void lq_timeline_set_near(LqTimeline *self, LqTime first, LqTime last) {
    self->near =
        (LqSecondsSpan){to_seconds(&self->axis.clock, first), to_seconds(&self->axis.clock, last)};
}

LqSecondsSpan lq_seconds_span_retime(LqSecondsSpan near, const LqClock *clock, const LqTime *pivot,
                                     LqTime from, LqTime to) {
    double start = to_seconds(clock, from), end = to_seconds(clock, to),
           fixed = pivot ? to_seconds(clock, *pivot) : 0;
    double stretch = pivot && start != fixed ? (end - fixed) / (start - fixed) : 1;
    return (LqSecondsSpan){end + (near.first - start) * stretch,
                           end + (near.last - start) * stretch};
}

LqTimeSpan lq_seconds_span_to_times(LqSecondsSpan span, const LqClock *clock) {
    LqTimeAxis seconds = {*clock, .scale = 1};
    return (LqTimeSpan){lq_time_from_tick(lq_axis_get_tick(&seconds, span.first)),
                        lq_time_from_tick(lq_axis_get_tick(&seconds, span.last))};
}

LqTimedSelection lq_timeline_get_timed_selection(LqTimeline *self) {
    return (LqTimedSelection){lq_timeline_get_keys(self),
                              {(const LqItem *)self->boxed->data, self->boxed->len},
                              lq_seconds_span_to_times(self->near, &self->axis.clock)};
}

gboolean lq_timeline_is_item_selected(LqTimeline *self, LqItem item) {
    LQ_EACH_IN_ARRAY (const LqItem, each, self->boxed)
        if (lq_item_equal(*each, item))
            return TRUE;
    return lq_item_equal(self->item, item);
}

static void index_selected_keys(LqTimeline *self) {

    g_hash_table_remove_all(self->selected_ticks);
    LqKeyRefs keys = lq_timeline_get_keys(self);
    LQ_EACH (key, keys) {
        GArray *ticks = g_hash_table_lookup(self->selected_ticks, key->track);
        if (!ticks) {
            ticks = g_array_new(FALSE, FALSE, sizeof(LqTick));
            g_hash_table_insert(self->selected_ticks, (gpointer)g_intern_string(key->track), ticks);
        }
        g_array_append_val(ticks, key->tick);
    }
    for (guint i = self->boxed->len; i-- > 0;)
        if (!lq_item_find(lq_timeline_get_sequence(self), g_array_index(self->boxed, LqItem, i)))
            g_array_remove_index(self->boxed, i);
    LqTimedSelection selection = lq_timeline_get_timed_selection(self);
    lq_timed_selection_get_span(lq_timeline_get_sequence(self), &selection, &self->selected_span);
    GHashTableIter iter;
    gpointer ticks;
    g_hash_table_iter_init(&iter, self->selected_ticks);
    while (g_hash_table_iter_next(&iter, NULL, &ticks))
        g_array_sort(ticks, lq_compare_ticks);
}

gboolean lq_timeline_is_key_selected(LqTimeline *self, const char *lane, LqTick tick) {
    GArray *ticks = g_hash_table_lookup(self->selected_ticks, lane);
    return ticks && g_array_binary_search(ticks, &tick, lq_compare_ticks, NULL);
}

static void make_current(LqTimeline *self, LqItem item) {
    g_array_set_size(self->boxed, 0);
    self->item = (LqItem){item.kind, g_intern_string(item.id), item.at};
    const LqRow *row = lq_rows_find_item(self->rows, item);
    self->row = row ? row->name : NULL;
}

void lq_timeline_follow_selection(LqTimeline *self) {
    LqPartKind kind;
    const char *part = g_intern_string(lq_selection_get_part(self->selection, &kind));
    const char *binding = g_intern_string(lq_selection_get_binding(self->selection));
    const char *row_before = self->row;
    if (!self->is_selecting) {
        if (part && part != self->seen_part)
            make_current(self, (LqItem){kind, part});
        else if (binding != self->seen_binding)
            make_current(self, binding ? (LqItem){LQ_PART_BINDING, binding} : LQ_NO_ITEM);
        else if (part != self->seen_part)
            make_current(self, LQ_NO_ITEM);
    }
    self->seen_part = part;
    self->seen_binding = binding;
    index_selected_keys(self);
    if (self->row != row_before)
        lq_timeline_reveal_row(self, lq_timeline_get_row(self));
}

static const char *find_owner(const LqSequence *sequence, LqItem item) {
    LqLane lane;
    if (item.kind == LQ_PART_BINDING)
        return item.id;
    if ((item.kind == LQ_PART_TRACK || item.kind == LQ_ITEM_KEY) &&
        lq_lane_find(sequence, item.id, &lane) && lane.track)
        return lane.track->binding;
    return NULL;
}

static void set_selection(LqTimeline *self, LqItem item, LqKeyRefs keys) {
    const LqSequence *sequence = lq_timeline_get_sequence(self);
    const char *binding = g_intern_string(find_owner(sequence, item));
    if (item.kind > LQ_ITEM_SEQUENCE && item.kind < LQ_ITEM_NONE)
        item.kind = lq_part_types[item.kind].owner;
    gboolean is_part = lq_item_is_part(item) && item.kind >= LQ_PART_CUT;
    self->is_selecting = TRUE;
    lq_selection_set_keys(self->selection, keys);
    lq_selection_set_part(self->selection, is_part ? item.kind : LQ_PART_CUT,
                          is_part ? item.id : NULL);
    if (binding && lq_sequence_find(sequence, LQ_PART_BINDING, binding))
        lq_selection_set_binding(self->selection, binding);
    self->is_selecting = FALSE;
    index_selected_keys(self);
    lq_timeline_update(self);
}

void lq_timeline_select_item(LqTimeline *self, LqItem item) {
    make_current(self, item);
    set_selection(self, self->item, (LqKeyRefs){0});
}

void lq_timeline_select_row(LqTimeline *self, const LqRow *row) {
    g_array_set_size(self->boxed, 0);
    self->item = row->item;
    self->row = row->name;
    set_selection(self, self->item, (LqKeyRefs){0});
}

static guint hash_key(gconstpointer key) {
    return g_str_hash(((const LqKeyRef *)key)->track) ^
           g_int64_hash(&((const LqKeyRef *)key)->tick);
}

static gboolean is_same_key(gconstpointer a, gconstpointer b) {
    const LqKeyRef *first = a, *second = b;
    return first->tick == second->tick && g_str_equal(first->track, second->track);
}

/* Keeps the order, and names each key once. */
static GArray *drop_repeats(LqKeyRefs keys) {
    GArray *unique = lq_key_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(hash_key, is_same_key);
    LQ_EACH (key, keys)
        if (g_hash_table_add(seen, (gpointer)key))
            g_array_append_vals(unique, key, 1);
    return unique;
}

void lq_timeline_select_boxed(LqTimeline *self, const GArray *keys, const GArray *parts) {
    guint count = parts ? parts->len : 0;
    if (parts != self->boxed)
        g_array_append_vals(g_array_set_size(self->boxed, 0), parts ? parts->data : NULL, count);
    g_autoptr(GArray) unique = drop_repeats(lq_key_array_get(keys));
    LqKeyRefs refs = lq_key_array_get(unique);
    self->item = LQ_NO_ITEM;
    set_selection(
        self, refs.count > 0 && count == 0 ? (LqItem){LQ_ITEM_KEY, refs.items->track} : LQ_NO_ITEM,
        refs);
}

void lq_timeline_select_keys(LqTimeline *self, const GArray *keys) {
    lq_timeline_select_boxed(self, keys, NULL);
}

void lq_timeline_follow_retime(LqTimeline *self, const GArray *placed, LqSecondsSpan near) {
    self->near = near;
    lq_timeline_select_boxed(self, placed, self->boxed);
}

gboolean lq_timeline_press_keys(LqTimeline *self, const GArray *keys, gboolean extend) {
    LqKeyRefs pressed = lq_key_array_get(keys);
    gboolean are_selected = pressed.count > 0;
    LQ_EACH (key, pressed)
        are_selected &= lq_timeline_is_key_selected(self, key->track, key->tick);
    if (are_selected)
        return TRUE;
    g_autoptr(GArray) all = lq_key_array_copy(pressed);
    LqKeyRefs before = lq_timeline_get_keys(self);
    if (extend)
        g_array_append_vals(all, before.items, before.count);
    lq_timeline_select_keys(self, all);
    return FALSE;
}

void lq_timeline_click_keys(LqTimeline *self, const GArray *keys, gboolean extend) {
    LqKeyRefs before = lq_timeline_get_keys(self);
    LqKeyRefs clicked = lq_key_array_get(keys);
    g_autoptr(GArray) rest = lq_key_array_new();
    LQ_EACH (key, before) {
        gboolean is_clicked = FALSE;
        LQ_EACH (other, clicked)
            is_clicked |= is_same_key(key, other);
        if (is_clicked != extend)
            g_array_append_vals(rest, key, 1);
    }
    lq_timeline_select_keys(self, rest);
}

void lq_timeline_select_span(LqTimeline *self, LqTick first, LqTick last) {
    g_autoptr(GArray) keys = lq_key_array_new();
    const LqRowLane *curve = self->shows_curves ? lq_timeline_get_lane(self) : NULL;
    LQ_EACH (row, self->rows->list)
        LQ_EACH (lane, row->lanes) {
            if (curve ? lane != curve : row->kind != LQ_ROW_LANE && !row->is_folded)
                continue;
            /* All time has the keys that no shot plays, too. */
            if (first == 0 && last == G_MAXUINT64)
                lq_key_array_add_span(keys, lane, first, last);
            else
                lq_key_array_add_film_span(keys, lq_timeline_get_map(self), lane, first, last);
        }
    lq_timeline_set_near(self, lq_time_from_tick(first), lq_time_from_tick(last));
    lq_timeline_select_keys(self, keys);
}

const char *lq_timeline_get_binding(LqTimeline *self) {
    const LqSequence *sequence = lq_timeline_get_sequence(self);
    const char *binding = lq_subject_get_binding(self->document);
    return binding && lq_sequence_find(sequence, LQ_PART_BINDING, binding)
               ? g_intern_string(binding)
               : NULL;
}

/* How likely it is that the user wants to see this lane's curve. */
static guint score_lane(LqTimeline *self, const LqRow *row, const LqRowLane *lane) {
    gboolean is_current = row->name == self->row;
    const LqLane *found = &lane->lane;
    if (is_current && row->kind == LQ_ROW_LANE)
        return 5;
    if (found->keys.count == 0)
        return 0;
    if (g_hash_table_contains(self->selected_ticks, lane->name))
        return 4;
    if (is_current || (found->rail && self->item.kind == LQ_PART_RAIL &&
                       g_str_equal(found->rail->id, self->item.id)))
        return 3;
    return found->track && g_strcmp0(found->track->binding, self->seen_binding) == 0 ? 2 : 1;
}

const LqRowLane *lq_timeline_get_lane(LqTimeline *self) {
    const LqRowLane *best = NULL;
    guint best_score = 0;
    LQ_EACH (row, self->rows->list)
        LQ_EACH (lane, row->lanes) {
            guint score = score_lane(self, row, lane);
            best = score > best_score ? lane : best;
            best_score = MAX(score, best_score);
        }
    return best;
}
