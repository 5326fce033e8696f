/** The API server's HTTP face: paths, parameters, bodies, content negotiation, discovery and watches. */
package dev.kubesim.engine.apiserver.rest;
