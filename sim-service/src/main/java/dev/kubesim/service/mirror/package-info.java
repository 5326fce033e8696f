/** Folders that instructors upload, and that their tenant's labs find under public URLs. */
package dev.kubesim.service.mirror;
