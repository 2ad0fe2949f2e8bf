/* A model between its reader and the .glb. Private to this library and luseq-importer; it belongs
 * to one thread. The model owns all that is added to it, and indices are into its arrays. */
#pragma once

#include "material.h"
#include "mesh.h"
#include "model/sequence.h"

typedef enum {
    LQ_MAP_COLOR,
    LQ_MAP_OPACITY,
    LQ_MAP_NORMAL,
    LQ_MAP_BUMP, /* normals or heights: only the picture tells */
    LQ_MAP_EMISSIVE,
    LQ_MAP_OCCLUSION,
    LQ_MAP_SPECULAR,
    LQ_MAP_ROUGHNESS,
    LQ_MAP_METALLIC,
    /* Each of these gets one of the roles above, if it can. */
    LQ_MAP_DISPLACEMENT,
    LQ_MAP_REFLECTION,
    LQ_MAP_AMBIENT,
    LQ_MAP_OTHER,
    LQ_MAP_UNUSED,
} LqMapRole;

/* How a map joins the earlier ones of its role. */
typedef enum {
    LQ_BLEND_REPLACE,
    LQ_BLEND_OVER,
    LQ_BLEND_ADD,
    LQ_BLEND_SUBTRACT,
    LQ_BLEND_DIFFERENCE,
    LQ_BLEND_MULTIPLY,
    LQ_BLEND_MULTIPLY_2X,
    LQ_BLEND_SCREEN,
    LQ_BLEND_DARKEN,
    LQ_BLEND_LIGHTEN,
    LQ_BLEND_SLOPES, /* adds those of two normal maps */
    LQ_BLEND_UNKNOWN,
} LqMapBlend;

/* With v upwards, a coordinate is scaled, turned anticlockwise, and then moved. */
typedef struct {
    double offset[2], scale[2], rotation;
    guint uv_set;
} LqMapTransform;

/* A reader stops at this many of one material, which is then refused. */
#define LQ_MAX_MAPS 64

/* One texture of one material, as the model names it. */
typedef struct {
    LqMapRole role;
    char *kind;       /* the format's own word for the role */
    char *file;       /* as it is written */
    char *holder;     /* the file that names it, or NULL for the model */
    GBytes *embedded; /* or NULL */
    char *uv_name;    /* of its UV set, or NULL */
    LqMapTransform transform;
    LqWrap wrap[2];
    double strength;      /* of normals, heights or a reflection */
    gboolean is_inverted; /* black is opaque, or rough */
    LqMapBlend blend;
    double weight;     /* of the blend */
    GPtrArray *motion; /* the keys of its channels in all animations, borrowed */
} LqModelMap;

typedef struct {
    char *name;
    LqMaterialFactors factors;
    gboolean has_color;    /* without one it is grey, or white under a texture or vertex colours */
    gboolean has_emission; /* without one, a map glows at full strength */
    double specular;       /* the strength of its highlights */
    gboolean is_unlit;
    GPtrArray *maps;
    const char *uv_names[2]; /* of the sets that the maps use, borrowed from them; or NULL */
    /* The steps after reading fill in the rest. */
    gboolean is_used, is_double_sided, has_two_uv_sets;
    LqAlphaMode alpha_mode;
    LqBox uv_bounds[2];
    struct {
        const LqModelMap *map; /* or NULL */
        guint image;
    } textures[LQ_TEXTURE_COUNT];
} LqModelMaterial;

typedef struct {
    char *name;
    GBytes *file; /* PNG, JPEG or WebP */
} LqModelImage;

/* Start from LQ_PLAIN_VERTEX. It has no padding, since equal bytes are welded. */
typedef struct {
    LqVec3 position;
    float normal[3];     /* zeros for a flat face */
    float color[4];      /* sRGB, up to its surface's `white` */
    float uvs[2][2];     /* v upwards */
    guint control_point; /* indexes the mesh's influences and offsets */
} LqModelVertex;

#define LQ_PLAIN_VERTEX ((LqModelVertex){.color = {1, 1, 1, 1}})

/* The part of a mesh that has one material. */
typedef struct {
    guint material;
    float white; /* 0 if the vertices have no colours */
    GArray *vertices;
    GArray *indices[3]; /* guint32, by LqTopology */
} LqModelSurface;

typedef struct {
    guint16 joints[LQ_MAX_INFLUENCES];
    float weights[LQ_MAX_INFLUENCES];
    float dual_share; /* from 0 for linear skinning to 1 for dual quaternions */
} LqModelInfluences;

typedef struct {
    guint node;
    LqMat4 inverse_bind;
} LqModelJoint;

typedef struct {
    float position[3], normal[3];
} LqModelOffset;

typedef struct {
    char *name;
    GArray *offsets;
} LqModelTarget;

typedef struct {
    GPtrArray *surfaces;
    GArray *joints, *influences, *targets;
    LqVec3 origin; /* taken off every position as it is written */
} LqModelMesh;

typedef struct {
    char *name;
    guint parent, mesh; /* or LQ_NONE */
    LqTransform local;
    LqMat4 *matrix;  /* in place of `local`, or NULL */
    LqLens *lens;    /* or NULL */
    LqLight *light;  /* or NULL */
    GArray *weights; /* double, of the morph targets */
    gboolean is_hidden;
} LqModelNode;

typedef enum {
    LQ_MODEL_TRANSLATION,
    LQ_MODEL_ROTATION,
    LQ_MODEL_SCALE,
    LQ_MODEL_WEIGHT,
    LQ_MODEL_VISIBLE,
    LQ_MODEL_LENS_EXTENT, /* the vertical field of view, or half the orthographic height */
    LQ_MODEL_LENS_NEAR,
    LQ_MODEL_LENS_FAR,
    LQ_MODEL_LENS_SHIFT_X,
    LQ_MODEL_LENS_SHIFT_Y,
    LQ_MODEL_LIGHT_COLOR,
    LQ_MODEL_LIGHT_INTENSITY,
    LQ_MODEL_LIGHT_INNER_CONE,
    LQ_MODEL_LIGHT_OUTER_CONE,
    /* The rest belong to a material, whose index stands in the place of a node's. */
    LQ_MODEL_BASE_COLOR, /* with its opacity */
    LQ_MODEL_EMISSIVE,
    LQ_MODEL_METALLIC,
    LQ_MODEL_ROUGHNESS,
    LQ_MODEL_SPECULAR,
    /* Of one of its maps, as KHR_texture_transform has them. */
    LQ_MODEL_MAP_OFFSET,
    LQ_MODEL_MAP_SCALE,
    LQ_MODEL_MAP_ROTATION,
} LqModelProperty;

guint lq_model_property_get_width(LqModelProperty property);

typedef struct {
    double time, value[4];
    double in[4], out[4]; /* slopes of a cubic, per second */
} LqModelKey;

typedef struct {
    guint node;
    LqModelProperty property;
    guint target; /* which morph target, or which map */
    LqInterpolation interpolation;
    GArray *keys;
} LqModelChannel;

typedef struct {
    char *name;
    GArray *channels;
} LqModelAnimation;

typedef struct {
    GPtrArray *nodes, *meshes, *materials;
    GArray *images, *animations;
} LqModelData;

/* model.c */

LqModelData lq_model_new(void);
void lq_model_clear(LqModelData *model);

/* Each returns the new index. Names may be in any encoding. */
guint lq_model_add_node(LqModelData *model, guint parent, const char *name);
guint lq_model_add_material(LqModelData *model, const char *name);
guint lq_model_add_mesh(LqModelData *model);
/* A node with a new mesh, which it returns. */
LqModelMesh *lq_model_add_object(LqModelData *model, guint parent, const char *name);
LqModelSurface *lq_model_add_surface(LqModelMesh *mesh, guint material);
LqModelMap *lq_model_add_map(LqModelMaterial *material, LqMapRole role, const char *kind,
                             const char *file);
gboolean lq_model_has_map(const GPtrArray *maps, LqMapRole role);
/* Each returns the array to fill. A target's has `count` zeros. */
GArray *lq_model_add_target(LqModelMesh *mesh, const char *name, guint count);
GArray *lq_model_add_animation(LqModelData *model, const char *name);

LqBox lq_model_mesh_get_bounds(const LqModelMesh *mesh);
/* The world matrix of each node at rest, for the caller to free. Parents must come first. */
LqMat4 *lq_model_pose(const LqModelData *model);
/* Which of a mesh's UV sets has that name, which may be NULL. */
typedef guint LqUvSetFinder(gconstpointer mesh, const char *name);
/* Finds the mesh's sets for the material's two. The first time, it gives each map one of the two,
 * or LQ_NONE if it needs a third. */
void lq_model_bind_uv_sets(LqModelMaterial *material, LqUvSetFinder *find, gconstpointer mesh,
                           guint sets[2]);
/* glTF's emissive colour ends at 1, so a brighter one is stored divided by this. */
double lq_model_get_emissive_strength(const LqModelMaterial *material);
/* Phong's exponent, in a format where it runs up to `most`. */
double lq_roughness_from_shininess(double shininess, double most);
/* Phong's specular colour is a reflectance. That of a non-metal stops at 4%. */
double lq_specular_from_color(LqVec3 color);
/* glTF's v runs downwards, which changes only the offset. */
void lq_map_transform_get_gltf_offset(const LqMapTransform *transform, double offset[2]);
/* The value of white in colours of an unstated scale: 1, 255 or 65,535. */
float lq_choose_white(double brightest, gboolean are_integers);
/* Keeps the strongest. */
void lq_model_add_influence(LqModelInfluences *influences, guint joint, double weight);
/* Gives the control points that no joint moves to one that stays with the mesh. */
void lq_model_bind_loose_points(LqModelMesh *mesh, LqModelJoint own);
/* Puts _ in place of each byte that is not of UTF-8. The caller frees the result. */
char *lq_name_make_valid(const char *name);

/* polygon.c */

/* Adds a point, a line or the triangles of a polygon. `corners` holds its outline and then its
 * holes, and `sizes` how many corners each of those rings has. */
void lq_model_add_polygon(LqModelSurface *surface, const guint32 *corners, const guint *sizes,
                          guint ring_count);
/* The same with no holes. */
void lq_model_add_face(LqModelSurface *surface, const guint32 *corners, guint count);
