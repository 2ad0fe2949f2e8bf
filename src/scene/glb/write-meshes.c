/* A .glb's meshes. A surface becomes a primitive for each topology, with its equal vertices
 * welded. */
#include "mesh/float-arrays.h"
#include "writer.h"

#include <meshoptimizer.h>

typedef struct {
    LqGlbWriter *writer;
    const LqModelMesh *mesh;
    const LqModelVertex **vertices;
    guint count;
    float *buffer; /* has room for four numbers a vertex */
} PrimitiveWriter;

/* Runs the statement after it for each `vertex`, whose index is `vertex_at`. */
#define EACH_VERTEX(self)                                                                          \
    LQ_EACH_AT(const LqModelVertex *vertex, vertex, (self)->count, (self)->vertices[vertex_at])

static void put_floats(const PrimitiveWriter *self, const char *name, guint width) {
    for (gsize i = 0; i < (gsize)width * self->count; i++)
        self->buffer[i] = isfinite(self->buffer[i]) ? self->buffer[i] : 0;
    lq_json_put_whole(&self->writer->json, name,
                      lq_glb_add_accessor(self->writer, LQ_GLB_FLOATS, width, self->buffer,
                                          self->count, g_str_equal(name, "POSITION")));
}

static gboolean put_normals(const PrimitiveWriter *self) {
    gboolean has_any = FALSE;
    EACH_VERTEX (self) {
        LqVec3 normal = lq_vec3_normalize(lq_floats_get(vertex->normal, 0, 3));
        has_any |= lq_vec3_dot(normal, normal) > 0;
        lq_floats_set(self->buffer, vertex_at, 3, normal);
    }
    if (has_any)
        put_floats(self, "NORMAL", 3);
    return has_any;
}

static void put_uvs(const PrimitiveWriter *self, const LqModelMaterial *material) {
    guint count = 0;
    for (LqTextureRole role = 0; role < LQ_TEXTURE_COUNT; role++)
        if (material->textures[role].map)
            count = MAX(count, material->textures[role].map->transform.uv_set + 1);
    for (guint set = 0; set < count; set++) {
        EACH_VERTEX (self) {
            self->buffer[(gsize)2 * vertex_at] = vertex->uvs[set][0];
            self->buffer[(gsize)2 * vertex_at + 1] = 1 - vertex->uvs[set][1];
        }
        put_floats(self, set ? "TEXCOORD_1" : "TEXCOORD_0", 2);
    }
}

/* Influences come in fours. FALSE if no vertex has any in that four. */
static gboolean gather_influences(const PrimitiveWriter *self, guint first, guint16 *joints) {
    gboolean has_any = FALSE;
    EACH_VERTEX (self) {
        const LqModelInfluences *own =
            &g_array_index(self->mesh->influences, LqModelInfluences, vertex->control_point);
        float sum = 0;
        for (guint k = 0; k < LQ_MAX_INFLUENCES; k++)
            sum += own->weights[k];
        for (guint k = 0; k < 4; k++) {
            joints[(gsize)4 * vertex_at + k] = own->joints[first + k];
            self->buffer[(gsize)4 * vertex_at + k] = own->weights[first + k] / sum;
            has_any |= own->weights[first + k] > 0;
        }
    }
    return has_any;
}

/* glTF skins linearly, and other programs ignore this attribute. */
static void put_dual_shares(const PrimitiveWriter *self) {
    gboolean has_any = FALSE;
    EACH_VERTEX (self) {
        self->buffer[vertex_at] =
            g_array_index(self->mesh->influences, LqModelInfluences, vertex->control_point)
                .dual_share;
        has_any |= self->buffer[vertex_at] > 0;
    }
    if (has_any)
        put_floats(self, "_DUAL_QUATERNION", 1);
}

static void put_influences(const PrimitiveWriter *self) {
    g_autofree guint16 *joints = g_new(guint16, (gsize)4 * self->count);
    for (guint first = 0; first < LQ_MAX_INFLUENCES && gather_influences(self, first, joints);
         first += 4) {
        g_autofree char *joints_name = g_strdup_printf("JOINTS_%u", first / 4);
        g_autofree char *weights_name = g_strdup_printf("WEIGHTS_%u", first / 4);
        lq_json_put_whole(
            &self->writer->json, joints_name,
            lq_glb_add_accessor(self->writer, LQ_GLB_SHORTS, 4, joints, self->count, FALSE));
        put_floats(self, weights_name, 4);
    }
    put_dual_shares(self);
}

static void put_target(const PrimitiveWriter *self, const GArray *offsets, gboolean has_normals) {
    lq_json_begin_object(&self->writer->json, NULL, LQ_JSON_INLINE);
    for (gboolean is_normal = FALSE; is_normal <= has_normals; is_normal++) {
        gboolean is_needed = !is_normal;
        EACH_VERTEX (self) {
            const LqModelOffset *offset =
                &g_array_index(offsets, LqModelOffset, vertex->control_point);
            LqVec3 change = lq_floats_get(is_normal ? offset->normal : offset->position, 0, 3);
            is_needed |= lq_vec3_dot(change, change) > 0;
            lq_floats_set(self->buffer, vertex_at, 3, change);
        }
        if (is_needed)
            put_floats(self, is_normal ? "NORMAL" : "POSITION", 3);
    }
    lq_json_end_object(&self->writer->json);
}

static void put_vertices(const PrimitiveWriter *self, const LqModelSurface *surface) {
    lq_json_begin_object(&self->writer->json, "attributes", LQ_JSON_INLINE);
    EACH_VERTEX (self)
        lq_floats_set(self->buffer, vertex_at, 3,
                      lq_vec3_sub(vertex->position, self->mesh->origin));
    put_floats(self, "POSITION", 3);
    gboolean has_normals = put_normals(self);
    put_uvs(self, self->writer->model->materials->pdata[surface->material]);
    if (surface->white > 0) {
        EACH_VERTEX (self)
            memcpy(&self->buffer[(gsize)4 * vertex_at], vertex->color, sizeof vertex->color);
        put_floats(self, "COLOR_0", 4);
    }
    if (self->mesh->joints->len > 0)
        put_influences(self);
    lq_json_end_object(&self->writer->json);
    LqGlbScope list = lq_glb_begin(self->writer, "targets", '[');
    LQ_EACH_IN_ARRAY (LqModelTarget, target, self->mesh->targets)
        put_target(self, target->offsets, has_normals);
    lq_glb_end(self->writer, list, ']');
}

/* Changes the surface's indices to those of the welded vertices. */
static void put_primitive(LqGlbWriter *writer, const LqModelMesh *mesh, LqModelSurface *surface,
                          LqTopology topology) {
    static const guint modes[] = {0, 1, 4};
    GArray *indices = surface->indices[topology];
    g_autofree guint *remap = g_new(guint, surface->vertices->len);
    memset(remap, 0xff, surface->vertices->len * sizeof *remap);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    g_autofree guint *equal = g_new(guint, surface->vertices->len);
    meshopt_generateVertexRemap(equal, NULL, surface->vertices->len, surface->vertices->data,
                                surface->vertices->len, sizeof(LqModelVertex));
    LQ_EACH_IN_ARRAY (guint32, index, indices) {
        if (remap[equal[*index]] == LQ_NONE) {
            remap[equal[*index]] = kept->len;
            g_ptr_array_add(kept, &g_array_index(surface->vertices, LqModelVertex, *index));
        }
        *index = remap[equal[*index]];
    }
    g_autofree float *buffer = g_new0(float, (gsize)4 * kept->len);
    lq_json_begin_object(&writer->json, NULL, LQ_JSON_INLINE);
    put_vertices(
        &(PrimitiveWriter){writer, mesh, (const LqModelVertex **)kept->pdata, kept->len, buffer},
        surface);
    lq_json_put_whole(
        &writer->json, "indices",
        lq_glb_add_accessor(writer, LQ_GLB_WORDS, 1, indices->data, indices->len, FALSE));
    lq_json_put_whole(&writer->json, "mode", modes[topology]);
    lq_json_put_whole(&writer->json, "material", surface->material);
    lq_json_end_object(&writer->json);
}

void lq_glb_put_meshes(LqGlbWriter *writer) {
    LqGlbScope list = lq_glb_begin(writer, "meshes", '[');
    LQ_EACH_POINTER (LqModelMesh, mesh, writer->model->meshes) {
        lq_json_begin_object(&writer->json, NULL, LQ_JSON_INLINE);
        lq_json_begin_array(&writer->json, "primitives", LQ_JSON_INLINE);
        LQ_EACH_POINTER (LqModelSurface, surface, mesh->surfaces)
            for (LqTopology topology = 0; topology < G_N_ELEMENTS(surface->indices); topology++)
                if (surface->indices[topology]->len > 0)
                    put_primitive(writer, mesh, surface, topology);
        lq_json_end_array(&writer->json);
        LqGlbScope extras = lq_glb_begin(writer, "extras", '{');
        LqGlbScope names = lq_glb_begin(writer, "targetNames", '[');
        LQ_EACH_IN_ARRAY (LqModelTarget, target, mesh->targets)
            lq_json_put_text(&writer->json, NULL, target->name);
        lq_glb_end(writer, names, ']');
        lq_glb_end(writer, extras, '}');
        lq_json_end_object(&writer->json);
    }
    lq_glb_end(writer, list, ']');
}
