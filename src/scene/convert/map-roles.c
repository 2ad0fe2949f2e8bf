/* Decides what each map of a material is for, and reports those that are lost. */
#include "maps.h"

static void leave_out(LqConversion *conversion, const LqModelMap *map, LqProblemKind kind,
                      const char *why) {
    lq_conversion_warn(conversion, kind, _("the texture \"%s\" (%s) is left out: %s"), map->file,
                       map->kind, why);
}

/* Models often come without their lesser maps. Nothing that the user has is lost by that. */
gboolean lq_map_load(LqConversion *conversion, const LqModelMap *map, LqBitmap *picture,
                     GError **error) {
    g_autoptr(GBytes) bytes = lq_conversion_read_map(conversion, map);
    g_autoptr(GError) cause = NULL;
    if (bytes && lq_bitmap_load(picture, bytes, map->file, &cause))
        return TRUE;
    const char *why = cause ? cause->message : _("the file was not found");
    if (conversion->options.are_optional || (!bytes && map->role != LQ_MAP_COLOR)) {
        leave_out(conversion, map, LQ_PROBLEM_UNREADABLE, why);
        return TRUE;
    }
    g_autofree char *shown = g_utf8_make_valid(map->file, -1);
    g_set_error(error, G_IO_ERROR, bytes ? G_IO_ERROR_INVALID_DATA : G_IO_ERROR_NOT_FOUND,
                bytes ? _("%s needs the texture \"%s\": %s. Save it again as PNG or JPEG")
                      : _("%s needs the texture \"%s\": %s"),
                conversion->path, shown, why);
    return FALSE;
}

gboolean lq_map_refuse(LqConversion *conversion, const LqModelMap *map, const char *why,
                       GError **error) {
    g_autofree char *file = g_utf8_make_valid(map->file, -1),
                    *kind = g_utf8_make_valid(map->kind, -1);
    if (conversion->options.are_optional)
        leave_out(conversion, map, LQ_PROBLEM_UNSUPPORTED, why);
    else
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    _("%s: Luseq cannot show the texture \"%s\" (%s): %s. Bake the material in the "
                      "program that made it"),
                    conversion->path, file, kind, why);
    return conversion->options.are_optional;
}

gboolean lq_maps_share_file(const LqModelMap *a, const LqModelMap *b) {
    return g_str_equal(a->file, b->file) &&
           (!a->embedded || !b->embedded || g_bytes_equal(a->embedded, b->embedded));
}

gboolean lq_maps_lie_alike(const LqModelMap *a, const LqModelMap *b) {
    const LqMapTransform *p = &a->transform, *q = &b->transform;
    gboolean are_alike = p->uv_set == q->uv_set && p->rotation == q->rotation;
    for (int axis = 0; axis < 2; axis++)
        are_alike &= p->offset[axis] == q->offset[axis] && p->scale[axis] == q->scale[axis] &&
                     a->wrap[axis] == b->wrap[axis];
    return are_alike;
}

/* Whether another map, of a role from `first` to `last`, has the same file. */
static gboolean repeats(const GPtrArray *maps, const LqModelMap *map, LqMapRole first,
                        LqMapRole last) {
    LQ_EACH_POINTER (const LqModelMap, other, maps)
        if (other != map && other->role >= first && other->role <= last &&
            lq_maps_share_file(map, other))
            return TRUE;
    return FALSE;
}

/* A grey ambient map is occlusion, and a grey reflection map says where the surface is a mirror. */
static LqMapRole guess_role(const GPtrArray *maps, LqMapRole role, const LqBitmap *picture) {
    if (role == LQ_MAP_DISPLACEMENT)
        return LQ_MAP_BUMP;
    LqMapRole guess = role == LQ_MAP_AMBIENT ? LQ_MAP_OCCLUSION : LQ_MAP_METALLIC;
    return role != LQ_MAP_OTHER && lq_bitmap_is_grey(picture) && !lq_model_has_map(maps, guess)
               ? guess
               : role;
}

/* Exporters name one file under several words. A normal or bump map already holds the slopes of
 * its material's displacement. */
static gboolean says_nothing_new(const GPtrArray *maps, const LqModelMap *map) {
    return repeats(maps, map, LQ_MAP_COLOR, LQ_MAP_METALLIC) ||
           (map->role == LQ_MAP_REFLECTION && map->strength == 0) ||
           (map->role == LQ_MAP_DISPLACEMENT &&
            (lq_model_has_map(maps, LQ_MAP_NORMAL) || lq_model_has_map(maps, LQ_MAP_BUMP)));
}

static gboolean settle_role(LqConversion *conversion, const GPtrArray *maps, LqModelMap *map,
                            GError **error) {
    g_auto(LqBitmap) picture = {0};
    if (says_nothing_new(maps, map))
        return TRUE;
    if (!lq_map_load(conversion, map, &picture, error))
        return FALSE;
    if (!picture.pixels)
        return TRUE;
    map->role = guess_role(maps, map->role, &picture);
    if (map->role == LQ_MAP_AMBIENT)
        leave_out(conversion, map, LQ_PROBLEM_CONVERTED,
                  _("real light has no ambient part to colour"));
    return map->role <= LQ_MAP_METALLIC || map->role == LQ_MAP_AMBIENT ||
           lq_map_refuse(conversion, map, _("the material has no place for it"), error);
}

static gboolean is_bump(const LqModelMap *map) {
    return map->role == LQ_MAP_NORMAL || map->role == LQ_MAP_BUMP;
}

/* Whether `later`, which comes after `map`, leaves nothing of it to show. */
static gboolean hides(const LqModelMap *later, const LqModelMap *map) {
    return later->role == map->role && later->blend == LQ_BLEND_REPLACE;
}

/* One file as both a colour and its factor, or as both normals and bumps, counts once. */
static gboolean doubles(const LqModelMap *later, const LqModelMap *map) {
    return (later->role == map->role || (is_bump(later) && is_bump(map))) &&
           lq_maps_share_file(later, map) &&
           (!g_str_equal(later->kind, map->kind) || later->blend == LQ_BLEND_UNKNOWN);
}

static void drop_unseen(const GPtrArray *maps) {
    LQ_EACH_POINTER (LqModelMap, map, maps) {
        if (map->role > LQ_MAP_METALLIC ||
            (map->role == LQ_MAP_OCCLUSION && repeats(maps, map, LQ_MAP_COLOR, LQ_MAP_COLOR)))
            map->role = LQ_MAP_UNUSED;
        for (guint i = map_at + 1; i < maps->len && map->role != LQ_MAP_UNUSED; i++) {
            LqModelMap *later = maps->pdata[i];
            if (doubles(later, map))
                later->role = LQ_MAP_UNUSED;
            else if (hides(later, map))
                map->role = LQ_MAP_UNUSED;
        }
    }
}

/* So that they take the place of no other map. */
static gboolean drop_missing(LqConversion *conversion, const GPtrArray *maps, GError **error) {
    LQ_EACH_POINTER (LqModelMap, map, maps) {
        g_auto(LqBitmap) none = {0};
        if (map->role > LQ_MAP_METALLIC || lq_conversion_finds_map(conversion, map))
            continue;
        if (!lq_map_load(conversion, map, &none, error))
            return FALSE;
        map->role = LQ_MAP_UNUSED;
    }
    return TRUE;
}

gboolean lq_material_settle_roles(LqConversion *conversion, LqModelMaterial *material,
                                  GError **error) {
    if (material->maps->len >= LQ_MAX_MAPS)
        return lq_conversion_refuse(conversion, 0, error,
                                    _("the material \"%s\" has more than %d textures"),
                                    material->name, LQ_MAX_MAPS - 1);
    if (!drop_missing(conversion, material->maps, error))
        return FALSE;
    LQ_EACH_POINTER (LqModelMap, map, material->maps)
        if (map->role > LQ_MAP_METALLIC && map->role != LQ_MAP_UNUSED &&
            !settle_role(conversion, material->maps, map, error))
            return FALSE;
    drop_unseen(material->maps);
    LQ_EACH_POINTER (LqModelMap, map, material->maps)
        if (is_bump(map))
            map->blend = LQ_BLEND_SLOPES;
    return TRUE;
}
