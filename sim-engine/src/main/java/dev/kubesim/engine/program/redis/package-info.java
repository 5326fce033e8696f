/** Redis: its server, its client and its image's entrypoint. */
package dev.kubesim.engine.program.redis;
