/** JSON, merge and strategic merge patches: applying them, and working them out from versions of an object. */
package dev.kubesim.engine.apiserver.patch;
