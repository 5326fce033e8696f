/** The one path by which objects are created, changed and deleted, whoever asks. */
package dev.kubesim.engine.apiserver.registry;
