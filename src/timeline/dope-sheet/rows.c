#include "rows.h"

#include "fields/value-field.h"

#define ROW_HEIGHT 25.0
#define BAR_ROW_HEIGHT 27.0
#define CUTS_HEIGHT 42.0

typedef struct {
    const LqPlan *plan;
    const LqSequence *sequence;
    GHashTable *folded;
    const char *filter;
    GArray *rows;
    GHashTable *placed; /* rails and paths that a row already stands for */
    double y;
} Builder;

static const LqNode *find_node(const LqPlan *plan, const char *binding) {
    const LqPlanBinding *resolved = lq_plan_find_binding(plan, binding);
    return resolved && resolved->node != LQ_NONE
               ? &lq_plan_get_world(plan)->nodes.items[resolved->node]
               : NULL;
}

static const char *get_name(LqPartKind part, const void *found) {
    for (const LqField *field = lq_part_get_form(part)->fields; field->name; field++)
        if (g_str_equal(field->name, "name"))
            return G_STRUCT_MEMBER(const char *, found, field->offset);
    return NULL;
}

static const char *get_title(const LqPlan *plan, LqPartKind part, const void *found,
                             const char *id) {
    const char *name = found ? get_name(part, found) : NULL;
    const LqNode *node = part == LQ_PART_BINDING ? find_node(plan, id) : NULL;
    return g_intern_string(name && *name ? name : node && node->name ? node->name : id);
}

const char *lq_plan_get_label(const LqPlan *plan, LqPartKind part, const char *id) {
    return get_title(plan, part, lq_sequence_find(lq_plan_get_sequence(plan), part, id), id);
}

GPtrArray *lq_plan_list_properties(const LqPlan *plan, const LqPlanBinding *binding) {
    return lq_node_list_properties(find_node(plan, binding->id));
}

static LqProperty guess_property(const LqTrack *track) {
    static const LqType types[] = {[LQ_SHAPE_FLAG] = LQ_TYPE_BOOL,
                                   [LQ_SHAPE_NAME] = LQ_TYPE_ENUM,
                                   [LQ_SHAPE_TRIPLE] = LQ_TYPE_VECTOR,
                                   [LQ_SHAPE_QUAD] = LQ_TYPE_QUATERNION};
    LqValue value = track->keys.count > 0 ? track->keys.items->value : lq_value_from_number(0);
    return (LqProperty){track->channel, types[value.shape], value};
}

LqProperty lq_plan_get_lane_property(const LqPlan *plan, const LqLane *lane) {
    LqValue zero = lq_value_from_number(0);
    if (lane->kind == LQ_LANE_DISTANCE)
        return (LqProperty){"distance", .value = zero, .label = N_("Distance"),
                            .unit = LQ_UNIT_METRE};
    if (lane->kind != LQ_LANE_TRACK)
        return (LqProperty){"roll", .value = zero, .label = N_("Roll"), .unit = LQ_UNIT_RADIAN};
    LqChannel channel = lq_channel_find(lane->track->channel);
    if (channel < LQ_CHANNEL_COUNT)
        return lq_channels[channel];
    const LqNode *node = find_node(plan, lane->track->binding);
    const LqProperty *declared = node ? lq_node_find_property(node, lane->track->channel) : NULL;
    return declared ? *declared : guess_property(lane->track);
}

static gboolean matches(const Builder *builder, const char *title) {
    return !builder->filter || g_str_match_string(builder->filter, title, TRUE);
}

static const char *name_row(const char *kind, const char *id) {
    g_autofree char *name = g_strconcat(kind, ":", id, NULL);
    return g_intern_string(name);
}

/* Takes over the row's lists. Returns whether its children are to be shown. */
static gboolean add_row(Builder *builder, LqRow row) {
    row.item.id = g_intern_string(row.item.id);
    row.is_folded = row.can_fold && g_hash_table_contains(builder->folded, row.name);
    row.y = builder->y;
    row.height = row.kind == LQ_ROW_CUTS ? CUTS_HEIGHT
                 : row.bars.count > 0    ? BAR_ROW_HEIGHT
                                         : ROW_HEIGHT;
    builder->y += row.height;
    g_array_append_val(builder->rows, row);
    return !row.is_folded;
}

static LqBar make_bar(const Builder *builder, LqPartKind part, const void *found, LqRange range) {
    const char *id = g_intern_string(lq_part_get_id(found));
    return (LqBar){{(LqItemKind)part, id}, get_title(builder->plan, part, found, id), range};
}

static int compare_bars(const void *a, const void *b) {
    LqTick first = ((const LqBar *)a)->range.start, second = ((const LqBar *)b)->range.start;
    return (first > second) - (first < second);
}

static void add_cuts(Builder *builder) {
    const LqSequence *sequence = builder->sequence;
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    LqBar *bars = g_new(LqBar, sequence->cuts.count);
    for (guint i = 0; i < sequence->cuts.count; i++) {
        const LqCut *cut = sequence->cuts.items[i];
        const char *source = cut->camera ? cut->camera : cut->subsequence ? cut->subsequence : "";
        bars[i] = make_bar(builder, LQ_PART_CUT, cut, cut->range);
        if (!cut->notes.name)
            bars[i].title = lq_plan_get_label(
                builder->plan, cut->camera ? LQ_PART_BINDING : LQ_PART_INSTANCE, source);
        if (!g_ptr_array_find_with_equal_func(shown, source, g_str_equal, &bars[i].tint)) {
            bars[i].tint = shown->len;
            g_ptr_array_add(shown, (gpointer)source);
        }
    }
    if (bars)
        qsort(bars, sequence->cuts.count, sizeof *bars, compare_bars);
    add_row(builder, (LqRow){LQ_ROW_CUTS, name_row("cuts", ""), LQ_NO_ITEM, _("Cuts"),
                             "timeline-cut-symbolic", .bars = {bars, sequence->cuts.count}});
}

static void add_markers(Builder *builder) {
    guint count = builder->sequence->markers.count;
    if (count == 0 || !matches(builder, _("Markers")))
        return;
    LqBar *bars = g_new(LqBar, count);
    for (guint i = 0; i < count; i++) {
        const LqMarker *marker = builder->sequence->markers.items[i];
        bars[i] = make_bar(builder, LQ_PART_MARKER, marker, (LqRange){marker->tick, marker->tick});
    }
    qsort(bars, count, sizeof *bars, compare_bars);
    add_row(builder, (LqRow){LQ_ROW_MARKERS, name_row("markers", ""), LQ_NO_ITEM, _("Markers"),
                             "timeline-marker-symbolic", .bars = {bars, count}});
}

static LqRowLane make_lane(LqLane lane) {
    g_autofree char *name = lq_lane_get_name(&lane);
    return (LqRowLane){g_intern_string(name), lane};
}

static const char *get_lane_title(const Builder *builder, const LqLane *lane) {
    if (lane->kind == LQ_LANE_TRACK && lane->track->notes.name)
        return g_intern_string(lane->track->notes.name);
    LqProperty property = lq_plan_get_lane_property(builder->plan, lane);
    return g_intern_string(lq_property_get_label(&property));
}

static void add_lane(Builder *builder, LqLane lane, guint depth) {
    if (lane.kind != LQ_LANE_TRACK && lane.keys.count == 0)
        return;
    LqRowLane named = make_lane(lane);
    LqItem item = lane.track ? (LqItem){LQ_ITEM_TRACK, lane.track->id}
                             : (LqItem){LQ_ITEM_RAIL, lane.rail->id};
    add_row(builder,
            (LqRow){LQ_ROW_LANE, name_row("lane", named.name), item, get_lane_title(builder, &lane),
                    .depth = depth, .is_muted = lane.track && lane.track->muted,
                    .is_locked = lq_lane_is_locked(&lane),
                    .lanes = {g_memdup2(&named, sizeof named), 1}});
}

static gboolean add_part(Builder *builder, LqPartKind part, const void *found, LqRange range,
                         LqRow row) {
    LqBar bar = make_bar(builder, part, found, range);
    if (row.depth == 0 && !matches(builder, bar.title))
        return FALSE;
    row.kind = LQ_ROW_PART;
    row.name = name_row(lq_part_get_member(part), bar.item.id);
    row.item = bar.item;
    row.title = bar.title;
    row.bars.count = part == LQ_PART_PATH ? 0 : 1;
    row.bars.items = g_memdup2(&bar, sizeof bar);
    return add_row(builder, row);
}

static void add_rail(Builder *builder, const LqRail *rail, guint depth, gboolean is_shown) {
    if (!rail || !g_hash_table_add(builder->placed, (gpointer)rail))
        return;
    g_hash_table_add(builder->placed,
                     (gpointer)lq_sequence_find(builder->sequence, LQ_PART_PATH, rail->path));
    LqRow row = {.icon = "timeline-rail-symbolic",
                 .depth = depth,
                 .can_fold = rail->distance_keys.count + rail->roll_keys.count > 0};
    if (!is_shown || !add_part(builder, LQ_PART_RAIL, rail, rail->range, row))
        return;
    add_lane(builder, (LqLane){LQ_LANE_DISTANCE, NULL, rail, rail->distance_keys}, depth + 1);
    add_lane(builder, (LqLane){LQ_LANE_ROLL, NULL, rail, rail->roll_keys}, depth + 1);
}

static const char *choose_icon(const LqPlan *plan, const char *binding) {
    const LqPlanBinding *resolved = lq_plan_find_binding(plan, binding);
    const LqNode *node = find_node(plan, binding);
    return resolved && resolved->is_camera ? "camera-video-symbolic"
           : node && node->light           ? "timeline-light-symbolic"
                                           : "timeline-object-symbolic";
}

/* `tracks` holds an LqLane for each track that is to be shown. */
static gboolean add_summary(Builder *builder, const char *id, const char *title, GArray *tracks) {
    LqRowLane *lanes = g_new(LqRowLane, tracks->len);
    gboolean any = tracks->len > 0;
    LqRow row = {LQ_ROW_BINDING,
                 name_row("bindings", id),
                 {LQ_ITEM_BINDING, id},
                 title,
                 choose_icon(builder->plan, id),
                 .can_fold = any,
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

static void add_binding(Builder *builder, const char *id, const LqBinding *binding,
                        GArray *tracks) {
    const char *title = get_title(builder->plan, LQ_PART_BINDING, binding, id);
    if (!matches(builder, title)) {
        for (guint i = tracks->len; i-- > 0;)
            if (!matches(builder, get_lane_title(builder, &g_array_index(tracks, LqLane, i))))
                g_array_remove_index(tracks, i);
        if (tracks->len == 0)
            return;
    }
    gboolean is_open = add_summary(builder, id, title, tracks);
    for (guint i = 0; is_open && i < tracks->len; i++) {
        const LqTrack *track = g_array_index(tracks, LqLane, i).track;
        add_lane(builder, g_array_index(tracks, LqLane, i), 1);
        if (track->aim)
            add_lane(builder, (LqLane){LQ_LANE_AIM_ROLL, track, NULL, track->aim->roll_keys}, 2);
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

static void add_bindings(Builder *builder) {
    g_autoptr(GHashTable) groups =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    LQ_EACH (track, builder->sequence->tracks)
        g_array_append_vals(get_group(groups, (*track)->binding),
                            &(LqLane){LQ_LANE_TRACK, *track, NULL, (*track)->keys}, 1);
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

static void add_gameplay_blend(Builder *builder, const LqGameplayBlend *blend) {
    guint count = blend->control_states.count;
    LqRange range = {blend->blend_in.start, blend->blend_out.end};
    LqRow row = {.icon = "timeline-gameplay-symbolic", .can_fold = count > 0};
    if (!add_part(builder, LQ_PART_GAMEPLAY_BLEND, blend, range, row) || count == 0)
        return;
    LqBar *bars = g_new(LqBar, count);
    for (guint i = 0; i < count; i++) {
        const LqControlState *state = &blend->control_states.items[i];
        bars[i] = (LqBar){{LQ_ITEM_CONTROL_STATE, g_intern_string(blend->id), i},
                          g_intern_string(state->notes.name ? state->notes.name : state->id),
                          state->range};
    }
    add_row(builder, (LqRow){LQ_ROW_CONTROL_STATES,
                             name_row("control", blend->id),
                             {LQ_ITEM_GAMEPLAY_BLEND, blend->id},
                             _("Control"),
                             .depth = 1,
                             .bars = {bars, count}});
}

static void add_other_parts(Builder *builder) {
    const LqSequence *sequence = builder->sequence;
    LQ_EACH (rail, sequence->rails)
        add_rail(builder, *rail, 0, TRUE);
    LQ_EACH (path, sequence->paths)
        if (!g_hash_table_contains(builder->placed, *path))
            add_part(builder, LQ_PART_PATH, *path, (LqRange){0},
                     (LqRow){.icon = "timeline-curve-symbolic"});
    LQ_EACH (each, sequence->instances) {
        LqTick start = (*each)->start;
        add_part(builder, LQ_PART_INSTANCE, *each,
                 (LqRange){start, start + MIN((*each)->duration, G_MAXUINT64 - start)},
                 (LqRow){.icon = "timeline-clip-symbolic"});
    }
    LQ_EACH (blend, sequence->gameplay_blends)
        add_gameplay_blend(builder, *blend);
}

LqRows *lq_rows_new(const LqPlan *plan, GHashTable *folded, const char *filter) {
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    Builder builder = {plan,
                       lq_plan_get_sequence(plan),
                       folded,
                       filter && *filter ? filter : NULL,
                       g_array_new(FALSE, FALSE, sizeof(LqRow)),
                       placed};
    add_cuts(&builder);
    add_markers(&builder);
    add_bindings(&builder);
    add_other_parts(&builder);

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
