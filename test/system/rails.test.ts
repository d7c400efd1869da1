import { expect, test } from "vitest";
import { inMemory, lines } from "../support/workspace.ts";

const SHOP = {
  Gemfile: 'gem "rails"\n',
  "config/routes.rb": lines(
    "Rails.application.routes.draw do",
    "  resources :bills, only: [:show, :index]",
    "end",
  ),
  "app/controllers/bills_controller.rb": lines(
    "class BillsController < ActionController::Base",
    "  before_action :clerk, only: :show",
    "  helper_method :clerk",
    "  def show; end",
    "  def index; end",
    "  private",
    "  def clerk; end",
    "end",
  ),
  "app/helpers/bills_helper.rb": lines("module BillsHelper", "  def money; end", "end"),
  "app/views/bills/show.html.erb": '<p>clerk</p><%= clerk %>\r\n<%= render "total" %>\r\n',
  "app/views/bills/_total.html.erb": "<%= money %>\n",
  "app/views/bills/index.html.erb": "<p>money</p>\n",
};

test("refs has the column of a method's name in symbols and in ERB", async () => {
  const { sites } = await (await inMemory(SHOP)).refs("BillsController.clerk");
  expect(sites.map(({ path, line, column, basis }) => `${path}:${line}:${column} ${basis}`).sort()).toEqual([
    "app/controllers/bills_controller.rb:2:18 proven",
    "app/controllers/bills_controller.rb:3:18 proven",
    "app/controllers/bills_controller.rb:7:7 proven",
    "app/views/bills/show.html.erb:1:17 proven",
  ]);
});

test("a helper reaches the endpoints whose views call it", async () => {
  const workspace = await inMemory(SHOP);
  const { endpoints } = await workspace.impact({ paths: ["app/helpers/bills_helper.rb#money"] });
  expect(endpoints.map(({ key }) => key)).toEqual(["endpoint:GET /bills/:id"]);
});
