/** How simulated components call the API server: in process, with no paths and no serialising. */
package dev.kubesim.engine.apiserver.client;
