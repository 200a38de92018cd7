# Joins the report's page, styles and scripts, and compiles them into the library.
function(rewired_embed_report folder)
  # The scripts become one module. They come in the order of their paths, but for main.js, which builds the page.
  file(GLOB_RECURSE scripts CONFIGURE_DEPENDS ${folder}/page/*.js)
  list(FILTER scripts EXCLUDE REGEX "/main\\.js$")
  list(APPEND scripts ${folder}/page/main.js)
  set(script "")
  foreach(file IN LISTS scripts)
    file(READ ${file} text)
    string(APPEND script "${text}\n")
  endforeach()
  file(READ ${folder}/page/style.css style)
  file(READ ${folder}/page/page.html page)
  string(CONFIGURE "${page}" page @ONLY)
  configure_file(${folder}/assets.cpp.in ${PROJECT_BINARY_DIR}/report_assets.cpp @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts} ${folder}/page/style.css
                                         ${folder}/page/page.html)
  target_sources(rewired PRIVATE ${PROJECT_BINARY_DIR}/report_assets.cpp)
endfunction()

rewired_embed_report(${CMAKE_CURRENT_LIST_DIR})
