#include "rows.h"

#define ROW_HEIGHT 25.0
#define BAR_ROW_HEIGHT 27.0
#define SOUND_HEIGHT 40.0
#define CUTS_HEIGHT 42.0

typedef struct {
    const LqPlan *plan;
    const LqSequence *sequence;
    GHashTable *folded;
    const char *filter;
    GArray *rows;
    GHashTable *placed; /* rails and paths that a row already stands for */
    GHashTable *clips;  /* a binding's id to a GPtrArray of its LqClip */
    double y;
} RowBuilder;

gboolean lq_plan_is_camera(const LqPlan *plan, const char *binding) {
    const LqPlanBinding *resolved = lq_plan_find_binding(plan, binding);
    return resolved && resolved->is_camera;
}

static const char *get_title(const RowBuilder *builder, LqItemKind kind, const void *part) {
    return g_intern_string(lq_part_get_label(builder->plan, builder->sequence, kind, part));
}

static gboolean matches(const RowBuilder *builder, const char *title) {
    return !builder->filter || g_str_match_string(builder->filter, title, TRUE);
}

static const char *name_row(const char *kind, const char *id) {
    g_autofree char *name = g_strconcat(kind, ":", id, NULL);
    return g_intern_string(name);
}

/* Takes over the row's lists. Returns whether its children are to be shown. */
static gboolean add_row(RowBuilder *builder, LqRow row) {
    row.item.id = g_intern_string(row.item.id);
    row.is_folded = row.can_fold && g_hash_table_contains(builder->folded, row.name);
    row.y = builder->y;
    row.is_muted |= lq_row_can_mute_bars(&row);
    LQ_EACH (bar, row.bars)
        row.is_muted &= lq_part_is_muted(bar->item.kind, bar->part);
    row.height = row.bar_kind == LQ_PART_CUT                                ? CUTS_HEIGHT
                 : row.item.kind == LQ_PART_SOUND                           ? SOUND_HEIGHT
                 : row.kind >= LQ_ROW_PART && row.item.kind != LQ_PART_PATH ? BAR_ROW_HEIGHT
                                                                            : ROW_HEIGHT;
    builder->y += row.height;
    g_array_append_val(builder->rows, row);
    return !row.is_folded;
}

static void add_piece(GArray *bars, LqBar bar, const LqTimeSegment *segment) {
    LqTime start = lq_time_from_tick(bar.range.start), end = lq_time_from_tick(bar.range.end);
    bar.segment = segment;
    bar.lacks_start = lq_time_compare(start, segment->scene.start) < 0;
    bar.lacks_end = lq_time_compare(end, segment->scene.end) > 0;
    if (lq_time_compare(start, segment->scene.end) >= 0 ||
        (bar.lacks_start && lq_time_compare(end, segment->scene.start) <= 0))
        return;
    bar.range.start = lq_time_round(
        lq_time_segment_to_film(segment, bar.lacks_start ? segment->scene.start : start));
    bar.range.end =
        lq_time_round(lq_time_segment_to_film(segment, bar.lacks_end ? segment->scene.end : end));
    g_array_append_val(bars, bar);
}

/* An item in scene time gets a bar under each shot that plays it. */
static void add_bars(const RowBuilder *builder, GArray *bars, LqItem item, const void *part) {
    item.id = g_intern_string(item.id);
    LqBar bar = {lq_part_get_span(item.kind, part), item, part,
                 get_title(builder, item.kind, part)};
    if (lq_part_is_film_time(item.kind, part))
        g_array_append_val(bars, bar);
    else
        LQ_EACH (segment, *lq_plan_get_time_map(builder->plan))
            add_piece(bars, bar, segment);
}

/* Cuts that show the same camera or sub-sequence have the same tint, in whatever order they play.
 */
static void tint_cuts(const RowBuilder *builder, LqBar *bars, guint count) {
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    LQ_EACH (binding, builder->sequence->bindings)
        if (lq_plan_is_camera(builder->plan, (*binding)->id))
            g_ptr_array_add(sources, (gpointer)(*binding)->id);
    LQ_EACH (instance, builder->sequence->instances)
        g_ptr_array_add(sources, (gpointer)(*instance)->id);
    for (LqBar *bar = bars; bar < bars + count; bar++) {
        const LqCut *cut = bar->part;
        const char *source = cut->camera ? cut->camera : cut->subsequence ? cut->subsequence : "";
        g_ptr_array_find_with_equal_func(sources, source, g_str_equal, &bar->tint);
    }
}

/* Takes over the bars. */
static void add_bar_row(RowBuilder *builder, LqItemKind kind, LqItem owner, GArray *bars) {
    guint count = bars->len;
    g_array_sort(bars, lq_compare_ticks);
    add_row(builder, (LqRow){LQ_ROW_SHARED, name_row(lq_part_get_member(kind), owner.id), owner,
                             _(lq_part_types[kind].row_label), lq_part_types[kind].icon,
                             .depth = owner.id ? 1 : 0,
                             .bars = {(LqBar *)g_array_free(bars, FALSE), count}, kind});
}

/* One row for all the items of `kind` in `owner`, which is LQ_NO_ITEM for the sequence. The row of
 * the cuts is there even when it is empty or filtered out. */
static void add_shared_row(RowBuilder *builder, LqItemKind kind, LqItem owner) {
    const LqPartType *type = &lq_part_types[kind];
    LqItem item = {kind, owner.id};
    const void *part = lq_item_find_nth(builder->sequence, &item, 0);
    if (kind != LQ_PART_CUT && (!part || (!owner.id && !matches(builder, _(type->row_label)))))
        return;
    GArray *bars = g_array_new(FALSE, FALSE, sizeof(LqBar));
    for (guint i = 1; part; part = lq_item_find_nth(builder->sequence, &item, i++))
        add_bars(builder, bars, item, part);
    if (kind == LQ_PART_CUT && bars->len > 0)
        tint_cuts(builder, (LqBar *)bars->data, bars->len);
    add_bar_row(builder, kind, owner, bars);
}

static void add_clips(RowBuilder *builder, const char *binding, const GPtrArray *clips) {
    GArray *bars = g_array_new(FALSE, FALSE, sizeof(LqBar));
    LQ_EACH_POINTER (const LqClip, clip, clips)
        add_bars(builder, bars, (LqItem){LQ_PART_CLIP, clip->id}, clip);
    add_bar_row(builder, LQ_PART_CLIP, (LqItem){LQ_PART_BINDING, binding}, bars);
}

static LqRowLane make_lane(LqLane lane) {
    g_autofree char *name = lq_lane_get_id(&lane);
    return (LqRowLane){g_intern_string(name), lane};
}

static const char *get_lane_title(const RowBuilder *builder, const LqLane *lane) {
    if (lane->kind == LQ_LANE_TRACK)
        return get_title(builder, LQ_PART_TRACK, lane->track);
    LqProperty property = lq_lane_get_property(NULL, lane);
    return lq_property_get_label(&property);
}

static void add_lane(RowBuilder *builder, LqLane lane, guint depth) {
    if (lane.kind != LQ_LANE_TRACK && lane.keys.count == 0)
        return;
    LqRowLane named = make_lane(lane);
    add_row(builder, (LqRow){LQ_ROW_LANE, name_row("lane", named.name), lq_lane_get_owner(&lane),
                             get_lane_title(builder, &lane), .depth = depth,
                             .is_muted = lane.track && lane.track->muted,
                             .is_locked = lq_lane_is_locked(&lane),
                             .lanes = {g_memdup2(&named, sizeof named), 1}});
}

static gboolean is_row_inside(LqItemKind inner, LqPartKind kind) {
    return lq_part_types[inner].owner == kind && lq_part_types[inner].row_label;
}

/* The part's own row, and those of the lists in it. Returns whether it is shown and unfolded. */
static gboolean add_part(RowBuilder *builder, LqPartKind kind, const void *part, LqRow row) {
    row.item = (LqItem){kind, g_intern_string(lq_part_get_id(part))};
    row.title = get_title(builder, kind, part);
    if (row.depth == 0 && !matches(builder, row.title))
        return FALSE;
    row.kind = LQ_ROW_PART;
    row.name = name_row(lq_part_get_member(kind), row.item.id);
    row.icon = lq_part_types[kind].icon;
    GArray *bars = g_array_new(FALSE, FALSE, sizeof(LqBar));
    if (lq_part_has_edge(kind, LQ_EDGE_START))
        add_bars(builder, bars, row.item, part);
    row.bars.count = bars->len;
    row.bars.items = (LqBar *)g_array_free(bars, FALSE);
    for (LqItemKind inner = 0; inner < LQ_ITEM_NONE; inner++)
        row.can_fold |= is_row_inside(inner, kind) &&
                        lq_item_find(builder->sequence, (LqItem){inner, row.item.id});
    if (!add_row(builder, row))
        return FALSE;
    for (LqItemKind inner = 0; inner < LQ_ITEM_NONE; inner++)
        if (is_row_inside(inner, kind))
            add_shared_row(builder, inner, row.item);
    return TRUE;
}

static void add_rail(RowBuilder *builder, const LqRail *rail, guint depth, gboolean is_shown) {
    if (!rail || !g_hash_table_add(builder->placed, (gpointer)rail))
        return;
    g_hash_table_add(builder->placed,
                     (gpointer)lq_sequence_find(builder->sequence, LQ_PART_PATH, rail->path));
    LqRow row = {.depth = depth, .can_fold = rail->distance_keys.count + rail->roll_keys.count > 0};
    if (!is_shown || !add_part(builder, LQ_PART_RAIL, rail, row))
        return;
    add_lane(builder, lq_lane_of(LQ_LANE_DISTANCE, rail), depth + 1);
    add_lane(builder, lq_lane_of(LQ_LANE_ROLL, rail), depth + 1);
}

static const char *choose_icon(const LqPlan *plan, const char *binding) {
    const LqNode *node = lq_plan_find_node(plan, binding);
    return lq_plan_is_camera(plan, binding) ? "camera-video-symbolic"
           : node && node->light            ? "timeline-light-symbolic"
                                            : "timeline-object-symbolic";
}

/* `tracks` holds an LqLane for each track that is to be shown. */
static gboolean add_summary(RowBuilder *builder, const char *id, const char *title,
                            GArray *tracks) {
    LqRowLane *lanes = g_new(LqRowLane, tracks->len);
    gboolean any = tracks->len > 0;
    LqRow row = {LQ_ROW_BINDING,
                 name_row("bindings", id),
                 {LQ_PART_BINDING, id},
                 title,
                 choose_icon(builder->plan, id),
                 .can_fold = any || g_hash_table_contains(builder->clips, id),
                 .is_muted = any,
                 .is_locked = any,
                 .lanes = {lanes, tracks->len}};
    for (guint i = 0; i < tracks->len; i++) {
        lanes[i] = make_lane(g_array_index(tracks, LqLane, i));
        row.is_muted &= lanes[i].lane.track->muted;
        row.is_locked &= lanes[i].lane.track->locked;
    }
    return add_row(builder, row);
}

static void add_binding(RowBuilder *builder, const char *id, const LqBinding *binding,
                        GArray *tracks) {
    const char *title =
        binding ? get_title(builder, LQ_PART_BINDING, binding) : g_intern_string(id);
    if (!matches(builder, title)) {
        for (guint i = tracks->len; i-- > 0;)
            if (!matches(builder, get_lane_title(builder, &g_array_index(tracks, LqLane, i))))
                g_array_remove_index(tracks, i);
        if (tracks->len == 0)
            return;
    }
    gboolean is_open = add_summary(builder, id, title, tracks);
    if (is_open && g_hash_table_contains(builder->clips, id))
        add_clips(builder, id, g_hash_table_lookup(builder->clips, id));
    for (guint i = 0; is_open && i < tracks->len; i++) {
        const LqTrack *track = g_array_index(tracks, LqLane, i).track;
        add_lane(builder, g_array_index(tracks, LqLane, i), 1);
        if (track->aim)
            add_lane(builder, lq_lane_of(LQ_LANE_AIM_ROLL, track), 2);
    }
    for (guint i = 0; i < tracks->len; i++)
        LQ_EACH (rail, g_array_index(tracks, LqLane, i).track->rails)
            add_rail(builder, lq_sequence_find(builder->sequence, LQ_PART_RAIL, *rail), 1, is_open);
}

static GArray *get_group(GHashTable *groups, const char *binding) {
    if (!g_hash_table_contains(groups, binding))
        g_hash_table_insert(groups, (gpointer)binding, g_array_new(FALSE, FALSE, sizeof(LqLane)));
    return g_hash_table_lookup(groups, binding);
}

static void add_bindings(RowBuilder *builder) {
    g_autoptr(GHashTable) groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    LQ_EACH (track, builder->sequence->tracks)
        g_array_append_vals(get_group(groups, (*track)->binding),
                            (LqLane[]){lq_lane_of(LQ_LANE_TRACK, *track)}, 1);
    LQ_EACH (binding, builder->sequence->bindings) {
        add_binding(builder, (*binding)->id, *binding, get_group(groups, (*binding)->id));
        g_hash_table_remove(groups, (*binding)->id);
    }
    /* Tracks whose binding is gone are shown too, so that they can be repaired. */
    LQ_EACH (track, builder->sequence->tracks) {
        GArray *tracks = g_hash_table_lookup(groups, (*track)->binding);
        if (tracks)
            add_binding(builder, (*track)->binding, NULL, tracks);
        g_hash_table_remove(groups, (*track)->binding);
    }
}

/* The parts that have a row each, and are not under a binding already. */
static void add_other_parts(RowBuilder *builder, LqPartKind kind) {
    LqParts parts = lq_sequence_get_parts(builder->sequence, kind);
    LQ_EACH (part, parts)
        if (kind == LQ_PART_RAIL)
            add_rail(builder, *part, 0, TRUE);
        else if (!g_hash_table_contains(builder->placed, *part))
            add_part(builder, kind, *part, (LqRow){0});
}

static GHashTable *group_clips(const LqSequence *sequence) {
    GHashTable *groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);
    LQ_EACH (clip, sequence->clips) {
        if (!g_hash_table_contains(groups, (*clip)->binding))
            g_hash_table_insert(groups, (gpointer)(*clip)->binding, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(groups, (*clip)->binding), (gpointer)*clip);
    }
    return groups;
}

LqRows *lq_rows_new(const LqPlan *plan, GHashTable *folded, const char *filter) {
    g_autoptr(GHashTable) clips = group_clips(lq_plan_get_sequence(plan));
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    RowBuilder builder = {plan,
                          lq_plan_get_sequence(plan),
                          folded,
                          filter && *filter ? filter : NULL,
                          g_array_new(FALSE, FALSE, sizeof(LqRow)),
                          placed,
                          clips};
    /* The kinds before clips belong to the film, and go above the bindings. */
    for (LqPartKind kind = 0; kind < LQ_PART_COUNT; kind++) {
        if (kind == LQ_PART_CLIP)
            add_bindings(&builder);
        else if (lq_part_types[kind].row_label)
            add_shared_row(&builder, kind, LQ_NO_ITEM);
        else if (lq_part_types[kind].icon)
            add_other_parts(&builder, kind);
    }

    LqRows *rows = g_new(LqRows, 1);
    rows->plan = lq_plan_ref(plan);
    rows->height = builder.y;
    rows->list.count = builder.rows->len;
    rows->list.items = (LqRow *)g_array_free(builder.rows, FALSE);
    return rows;
}

void lq_rows_free(LqRows *rows) {
    LQ_EACH (row, rows->list) {
        g_free((gpointer)row->lanes.items);
        g_free((gpointer)row->bars.items);
    }
    g_free((gpointer)rows->list.items);
    lq_plan_unref(rows->plan);
    g_free(rows);
}

static int compare_y(const void *y, const void *row) {
    double below = *(const double *)y - ((const LqRow *)row)->y;
    return below < 0 ? -1 : below >= ((const LqRow *)row)->height;
}

const LqRow *lq_rows_find_at(const LqRows *rows, double y) {
    return bsearch(&y, rows->list.items, rows->list.count, sizeof(LqRow), compare_y);
}

const LqRow *lq_rows_find(const LqRows *rows, const char *name) {
    LQ_EACH (row, rows->list)
        if (g_strcmp0(row->name, name) == 0)
            return row;
    return NULL;
}

const LqRow *lq_rows_find_item(const LqRows *rows, LqItem item) {
    if (item.kind == LQ_ITEM_NONE)
        return NULL;
    LQ_EACH (row, rows->list) {
        if (lq_item_equal(row->item, item) ||
            (item.kind == LQ_ITEM_KEY && row->kind == LQ_ROW_LANE &&
             g_str_equal(row->lanes.items->name, item.id)))
            return row;
        LQ_EACH (bar, row->bars)
            if (lq_item_equal(bar->item, item))
                return row;
    }
    return NULL;
}
