/** The verbs that write whole objects: apply, diff, replace, patch, edit and delete. */
package dev.kubesim.engine.kubectl.manifest;
