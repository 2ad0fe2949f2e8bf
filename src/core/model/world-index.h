/* How a binding names a node of a World, in both directions. */
#pragma once

#include "model/sequence.h"
#include "model/world.h"

/* Lookup tables over a World, which must outlive them. Read-only, so any thread may use them. */
typedef struct LqWorldIndex LqWorldIndex;

LqWorldIndex *lq_world_index_new(const LqWorld *world);
void lq_world_index_free(LqWorldIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqWorldIndex, lq_world_index_free)

/* The node of an object or node binding; LQ_NONE, with the reason, if there is not exactly one. */
guint lq_world_index_resolve(const LqWorldIndex *index, const LqBinding *binding, GError **error);

/* The most durable binding to `node`: by UUID, else by path, else by index and hash. */
LqBinding *lq_world_index_make_binding(const LqWorldIndex *index, guint node, const char *id);
void lq_binding_unref(LqBinding *binding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LqBinding, lq_binding_unref)
